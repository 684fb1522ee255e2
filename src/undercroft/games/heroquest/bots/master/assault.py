"""Who strikes whom, from which square, and in what order."""

from collections.abc import Sequence

from msgspec import Struct

from undercroft.core.engine.game import Decision
from undercroft.games.heroquest.actions import Action, Attack, Move
from undercroft.games.heroquest.bots.master import danger, reasons, worth
from undercroft.games.heroquest.bots.master.battle import Battle, Minion, steps
from undercroft.games.heroquest.state import Hero, Monster
from undercroft.space.grid import Mask, Square, mask_of, squares_in

PATIENCE = 3  # every so many rounds an ambush breaks cover, so that no stand-off lasts
_CHANCE_TO_SEIZE = 0.1  # of felling a hero: no ambush is kept up past that
_DEADLY = 0.5  # the danger that makes a doorway not worth holding alone
_FOR_MOVING = 0.05  # what it costs to give up the step away after the blow


class Blow(Struct, frozen=True):
    monster: Monster
    square: Square
    target: Hero

    @property
    def is_in_place(self) -> bool:
        return self.square == self.monster.at


class Assault(Struct, frozen=True):
    worth: float
    blows: list[Blow]

    @property
    def squares(self) -> Mask:
        """Those that monsters are to step into."""
        return mask_of(blow.square for blow in self.blows if not blow.is_in_place)


def plan(battle: Battle, monsters: Sequence[Monster], vacated: Mask = 0) -> Assault:
    """The best of the plans that each go all out for one hero.

    A monster that strikes from where it stands can then step away, so its square serves twice.
    """
    fighters = [monster for monster in monsters if monster.attack]
    if not fighters:
        return Assault(0, [])
    for monster in fighters:
        if battle.style.steps_away and battle.front >> monster.at & 1 and battle.reach(monster):
            vacated |= 1 << monster.at
    posts = battle.front & (~battle.monsters | vacated)
    options = {}
    for monster in sorted(fighters, key=lambda each: (-each.attack, -each.body)):
        if squares := _posts_in_reach(battle, monster, posts):
            options[monster.id] = (monster, squares)
    best = Assault(0, [])
    if not options:
        return best
    within_reach = 0
    for _, squares in options.values():
        within_reach |= squares
    prey = [hero for hero in battle.prey if battle.beside(1 << hero.at) & within_reach]
    if len(prey) > 1:
        prey.sort(key=lambda hero: -battle.harm(_volley(battle, hero, [3]), hero))
    for first in prey:
        order = [first, *(hero for hero in prey if hero is not first)]
        blows = _Muster(battle, options, order).blows()
        if blows != best.blows and (value := _worth(battle, blows)) > best.worth:
            best = Assault(value, blows)
    return best


def _posts_in_reach(battle: Battle, monster: Monster, posts: Mask) -> Mask:
    own = 1 << monster.at
    if not battle.poised(monster) & own:
        return 0
    squares = battle.reach(monster) & posts | own & battle.front
    if held := posts & battle.monsters & ~own:
        squares |= battle.reach_once_left(monster, held) & held
    return squares


class _Muster:
    """Hands out squares, strongest monster first, shifting the others to fit one more in."""

    def __init__(
        self, battle: Battle, options: dict[str, tuple[Monster, Mask]], prey: list[Hero]
    ) -> None:
        self._battle, self._options = battle, options
        self._sides = [(hero, battle.beside(1 << hero.at)) for hero in prey]
        self._given: dict[str, Square] = {}
        self._holder: dict[Square, str] = {}
        self._tried: Mask = 0

    def blows(self) -> list[Blow]:
        allowed = 0
        for _, sides in self._sides:
            allowed |= sides
            for name, (_, squares) in self._options.items():
                if squares & allowed and name not in self._given:
                    self._tried = 0
                    self._fit(name, allowed)
        return [
            Blow(self._options[name][0], square, self._target(square))
            for name, square in self._given.items()
        ]

    def _target(self, square: Square) -> Hero:
        return next(hero for hero, sides in self._sides if sides >> square & 1)

    def _fit(self, name: str, allowed: Mask) -> bool:
        monster, squares = self._options[name]
        if (squares & allowed) >> monster.at & 1:
            self._given[name] = monster.at
            return True
        if not (squares := squares & allowed & ~self._tried):
            return False
        self._tried |= squares
        pits, order = self._battle.pits, [*squares_in(squares)]
        if len(order) > 1:
            order.sort(key=lambda s: (pits >> s & 1, s in self._holder))
        for square in order:
            if square not in self._holder or self._fit(self._holder[square], allowed):
                self._holder[square], self._given[name] = name, square
                return True
        return False


def _volley(battle: Battle, hero: Hero, attacks: list[int]) -> worth.Spread:
    return worth.volley(tuple(sorted(attacks)), battle.defence[hero.id], battle.one_damage)


def _on(battle: Battle, hero: Hero, blows: list[Blow]) -> worth.Spread:
    dice = [battle.attack_dice(blow.monster, blow.square) for blow in blows if blow.target is hero]
    return _volley(battle, hero, dice)


def _worth(battle: Battle, blows: list[Blow]) -> float:
    struck = {blow.target.id for blow in blows}
    harm = sum(battle.harm(_on(battle, h, blows), h) for h in battle.party if h.id in struck)
    return harm * (1 - _FOR_MOVING * sum(not blow.is_in_place for blow in blows) / len(blows))


def blow_worth(battle: Battle, figure: Minion, square: Square, hero: Hero) -> float:
    return battle.harm(_volley(battle, hero, [battle.attack_dice(figure, square)]), hero)


def begin(battle: Battle, plan: Assault) -> Decision[Action]:
    """Those in place strike first, as that frees their squares; then whoever has a clear one."""
    for blow in plan.blows:
        if blow.is_in_place:
            return _attack(battle, blow.monster, blow.target, plan.blows)
    for blow in plan.blows:
        if battle.reach(blow.monster) >> blow.square & 1:
            gang = sum(other.target is blow.target for other in plan.blows)
            why = reasons.closing(battle, blow.monster, blow.target, gang)
            return Decision(Move(_safest_post(battle, plan, blow), blow.monster.id), why)
    # Each waits for another's square.
    monster = next(b.monster for b in plan.blows if battle.front >> b.monster.at & 1)
    decision = strike_from_here(battle, monster)
    assert decision
    return decision


def _safest_post(battle: Battle, plan: Assault, blow: Blow) -> Square:
    """Of the squares beside its target that no other needs."""
    spare = battle.beside(1 << blow.target.at) & battle.reach(blow.monster)
    spare &= ~plan.squares & ~battle.pits
    if not spare & ~(1 << blow.square):
        return blow.square
    risks = danger.dangers(battle, blow.monster, spare | 1 << blow.square)
    return min(risks, key=lambda s: (round(risks[s], 1), battle.distance(blow.monster.at, s)))


def strike_from_here(battle: Battle, figure: Minion) -> Decision[Action] | None:
    """At the hero on whom this blow adds most to what the others can still do."""
    targets = battle.heroes_beside(figure.at)
    dice = battle.attack_dice(figure, figure.at)
    if not targets or not dice:
        return None
    if len(targets) == 1 and not battle.explains:
        return _attack(battle, figure, targets[0], [])
    rest = plan(battle, [monster for monster in battle.ready if monster is not figure]).blows

    def gain(hero: Hero) -> float:
        others = _on(battle, hero, rest)
        with_this = worth.together(others, _volley(battle, hero, [dice]))
        return battle.harm(with_this, hero) - battle.harm(others, hero)

    return _attack(battle, figure, max(targets, key=gain), rest)


def _attack(battle: Battle, figure: Minion, hero: Hero, blows: list[Blow]) -> Decision[Action]:
    if not battle.explains:
        return Decision(Attack(hero.id, figure.id))
    spread = _volley(battle, hero, [battle.attack_dice(figure, figure.at)])
    to_come = sum(blow.target is hero and blow.monster is not figure for blow in blows)
    why = reasons.striking(battle, figure, hero, spread, to_come)
    return Decision(Attack(hero.id, figure.id), why)


def is_worth_waiting(battle: Battle, plan: Assault) -> bool:
    """Whether a pack in a room had better let the heroes in than meet them singly at the door."""
    known = battle.known
    if len(plan.blows) != 1 or known.turn.acted or known.round % PATIENCE == 0:
        return False
    (blow,) = plan.blows
    monster, square, hero = blow.monster, blow.square, blow.target
    room = known.board.room_at(square)
    if battle.front & battle.monsters or not known.door(square, hero.at):
        return False
    if not room >> monster.at & 1 or room & battle.heroes or not danger.is_active(hero):
        return False
    door = battle.rings_from(1 << square)
    pack = [
        each
        for each in known.monsters
        if room >> each.at & 1 and each.attack and (steps(door, 1 << each.at) or 0) <= each.move
    ]
    return (
        len(pack) > 1
        and worth.felling(_on(battle, hero, plan.blows), hero.body) < _CHANCE_TO_SEIZE
        and danger.dangers(battle, monster, 1 << square)[square] > _DEADLY
    )
