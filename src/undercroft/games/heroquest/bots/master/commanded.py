"""Playing a commanded hero (HQ-CHAOS-3). He goes first, so that the monsters can plan round him."""

from undercroft.core.engine.game import Decision
from undercroft.games.heroquest.actions import Action, Move
from undercroft.games.heroquest.bots.master import assault, reasons
from undercroft.games.heroquest.bots.master.battle import Battle, rings, steps
from undercroft.games.heroquest.state import Hero
from undercroft.space.grid import Square, squares_in

_FOR_STAYING = 1.2  # a blow from where he stands leaves him his move


def play(battle: Battle, thrall: Hero) -> Decision[Action] | None:
    own = 1 << thrall.at
    blows = [
        (square, hero)
        for hero in battle.party
        if hero is not thrall
        for square in squares_in(battle.beside(1 << hero.at) & (battle.reach(thrall) | own))
    ]
    if not blows:
        return stray(battle, thrall)

    def value(blow: tuple[Square, Hero]) -> tuple[float, int]:
        square, hero = blow
        bonus = _FOR_STAYING if square == thrall.at else 1
        harm = bonus * assault.blow_worth(battle, thrall, square, hero)
        return harm, _mob(battle, thrall, square)

    square, hero = max(blows, key=value)
    if square == thrall.at:
        return assault.strike_from_here(battle, thrall)
    return Decision(Move(square, thrall.id), reasons.turning_on(thrall, hero))


def _mob(battle: Battle, thrall: Hero, square: Square) -> int:
    """About how many monsters could strike him there this turn."""
    sides = battle.beside(1 << square) & battle.ground & ~(battle.heroes & ~(1 << thrall.at))
    able = sum(bool(sides & (battle.reach(m) | 1 << m.at)) for m in battle.ready if m.attack)
    return min(able, sides.bit_count())


def stray(battle: Battle, thrall: Hero) -> Decision[Action] | None:
    """In among the monsters; failing that, as far from his friends as he can get."""
    own = 1 << thrall.at
    friends = rings(battle.known.edges, battle.heroes & ~own, battle.ground)

    def value(square: Square) -> tuple[int, int, bool]:
        return _mob(battle, thrall, square), steps(friends, 1 << square) or 0, square == thrall.at

    to = max(squares_in(battle.reach(thrall) | own), key=value)
    if to == thrall.at:
        return None
    why = reasons.straying(thrall, to_monsters=_mob(battle, thrall, to) > 0)
    return Decision(Move(to, thrall.id), why)
