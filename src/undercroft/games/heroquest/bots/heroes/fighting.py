"""A turn with monsters near: the best play from the best square, then a step to safety."""

from operator import attrgetter

from msgspec import Struct

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.heroquest.actions import Attack, Leave, RollMove
from undercroft.games.heroquest.bots.heroes import magic, plays, travel
from undercroft.games.heroquest.bots.heroes.danger import Danger, danger_to
from undercroft.games.heroquest.bots.heroes.outlook import (
    Choice,
    Outlook,
    is_able,
    is_fighter,
    kept,
)
from undercroft.games.heroquest.bots.heroes.plays import Play
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import sight
from undercroft.games.heroquest.state import Monster
from undercroft.space.grid import Mask, Square, around, mask_of, squares_in, union

GOOD_ENOUGH = 0.55  # of the best play's value: to act before rolling keeps the move for afterwards
MOST_PLAYS = 5  # that are weighed square by square
UNCHECKED = 0.1  # the cost of a square that may hide a trap
_VALUE = attrgetter("value")


class _Stance(Struct, frozen=True):
    score: float
    play: Play
    square: Square


def fight(look: Outlook) -> Choice | None:
    turn = look.turn
    if look.is_on_the_exit and look.is_homeward and not _is_needed(look):
        return Decision(Leave(), say("The work is done: no need to stay and fight."))
    if choice := magic.free_use(look):
        return choice
    if turn.acted:
        again = _second_go(look) if turn.again else None
        return again or (_after_acting(look) if look.can_move else None)
    if not look.is_bold and _is_hemmed_in(look) and (choice := magic.slip_away(look)):
        return choice
    options = _options(look)
    if not options and all(foe.shrugged for foe in look.foes):
        return danger_to(look).take_cover() or travel.make_way(look)
    at_once = None if turn.rolled and look.can_move else _from_here(look, options)
    if at_once and (not look.can_move or at_once.value >= GOOD_ENOUGH * options[0].value):
        return _make(look, at_once)
    if not look.can_move:
        return None
    if not (look.explains or at_once or turn.rolled or look.footing) and _would_advance(look):
        return Decision(RollMove())  # whatever the plan, it begins so
    danger = danger_to(look)
    plan = _best_plan(look, danger, options)
    is_wanted = plan and isinstance(plan.play.target, Monster) and plan.play.target.shrugged
    is_costly = plan and plan.score < 0 and not (look.is_bold or is_wanted)
    if plan and is_costly and plan.score < -danger.cost(danger.refuge()):
        plan = None
    if plan and plan.square == look.hero.at:
        return _make(look, plan.play)
    if plan:
        is_close = plan.play.range in ("adjacent", "diagonal", "here")
        why = say("Closing with {who}.") if is_close else say("Getting sight of {who}.")
        return travel.step_to(look, 1 << plan.square, why.given(who=the(plan.play.target.who)))
    if at_once:
        return _make(look, at_once)
    if not look.is_bold and not any(foe.shrugged for foe in look.foes):
        return danger.take_cover()
    return _advance(look)


def _is_needed(look: Outlook) -> bool:
    others = [hero for hero in look.company if hero is not look.hero]
    return look.is_bold and any(not look.known.exit >> hero.at & 1 for hero in others)


@kept
def _options(look: Outlook) -> list[Play]:
    """Best first."""
    options = [*plays.attacks(look, look.foes), *magic.plays(look)]
    return sorted([play for play in options if play.value > 0], key=_VALUE, reverse=True)


def _from_here(look: Outlook, options: list[Play]) -> Play | None:
    for play in options:
        if _stands(look, play, look.here):
            return play
    return None


def _is_hemmed_in(look: Outlook) -> bool:
    is_beset = sight.is_beside_a_monster(look.known, look.hero)
    return is_beset and bool(look.friends) and look.stroller.reach().bit_count() < 2


def _stands(look: Outlook, play: Play, squares: Mask) -> Mask:
    """Those of these squares from which the play can be made."""
    target = play.target
    if play.only_from:
        squares &= play.only_from
    elif play.range == "here":
        return squares & look.here
    if target is look.hero or play.range == "here":
        return squares
    if target.tail is None:
        return _against(look, play, target.at, squares)
    if play.range == "shot":
        squares &= ~look.known.edges.beside(target.squares)
    return _against(look, play, target.at, squares) | _against(look, play, target.tail, squares)


def _against(look: Outlook, play: Play, at: Square, squares: Mask) -> Mask:
    known = look.known
    if play.range in ("adjacent", "diagonal") and not squares & look.board.neighbours[at]:
        return 0
    beside = 0 if play.range == "sight" else known.edges.beside(1 << at)
    if play.range == "adjacent":
        return squares & beside
    if play.range == "diagonal":
        corners = squares & look.board.neighbours[at] & ~beside
        return squares & beside | mask_of(
            square for square in squares_in(corners) if sight.is_diagonal(known, square, at)
        )
    lines = sight.lines(known)
    squares &= lines.field(at) & ~beside
    if not squares:
        return 0
    others = ~(look.vacant | look.here)
    return mask_of(square for square in squares_in(squares) if lines.sees(square, at, others))


def _best_plan(look: Outlook, danger: Danger, options: list[Play]) -> _Stance | None:
    reach = look.stroller.reach() | look.here
    checked = look.known.checked
    best: _Stance | None = None
    tried: set[tuple[str, str, Mask]] = set()
    weighed = 0
    for play in options:
        if weighed == MOST_PLAYS or (best and best.score >= play.value):
            break
        if (play.target.id, play.range, play.only_from) in tried:
            continue
        tried.add((play.target.id, play.range, play.only_from))
        stands = _stands(look, play, reach)
        if not stands:
            continue
        weighed += 1
        if look.footing:
            stands = stands & ~look.unsafe or stands
        stands = stands & ~danger.threatened or stands
        staying = [look.hero.at] if stands & look.here else []
        for square in dict.fromkeys(staying + danger.likeliest(stands)):
            score = play.value - danger.cost(square, play.target.id, play.kills)
            score -= 0 if checked >> square & 1 else UNCHECKED
            if not best or score > best.score:
                best = _Stance(score, play, square)
            if score == play.value:
                break
    return best


def _make(look: Outlook, play: Play) -> Choice:
    hero, target = look.hero, play.target
    is_hard = isinstance(play.action, Attack) and isinstance(target, Monster) and target.body > 1
    # A number that is fixed, as by fear, would override the potion.
    if is_hard and hero.loadout.stat("attack", 99) >= 99:
        for means, given in magic.potions(look):
            if given.stat("attack", 0) > 0:
                why = say("More dice against {who}, who is hard to kill.", who=the(target.who))
                return Decision(means.action(), why)
    return play.decision()


def _second_go(look: Outlook) -> Choice | None:
    """A second blow or a second spell, if anything gives him one."""
    hero, again = look.hero, look.turn.again
    brew = next((m for m, given in magic.potions(look) if "extra-attack" in given.traits), None)
    trait = "casts-twice" if again == "spell" else "extra-attack"
    if not (again == "twice" or hero.has(trait) or (brew and again != "spell")):
        return None
    options = [play for play in _options(look) if _stands(look, play, look.here)]
    if play := next((play for play in options if look.allows(play.action)), None):
        return _make(look, play)
    is_worth_it = any(isinstance(play.action, Attack) and play.value > 1.5 for play in options)
    if brew and is_worth_it and again != "spell":
        return Decision(
            brew.action(), say("The brew gives a second blow, and there is a foe for it.")
        )
    return None


def _beside_foes(look: Outlook) -> Mask:
    monsters = union(monster.squares for monster in look.foes)
    return look.known.edges.beside(monsters) & look.ground & ~monsters


def _would_advance(look: Outlook) -> bool:
    return look.is_bold and not _beside_foes(look) & look.here


def _advance(look: Outlook) -> Choice | None:
    if (front := _beside_foes(look)) & look.here:
        return None
    if not look.turn.rolled:
        return Decision(RollMove(), say("Advancing on the monsters."))
    return travel.go(look, front, say("Advancing on the monsters.")) or travel.make_way(look)


def _after_acting(look: Outlook) -> Choice | None:
    if not look.is_bold:
        return danger_to(look).take_cover()
    if _blocks_a_friend(look):
        return travel.step_to(
            look, ~_front(look), say("Stepping back so that a friend can strike.")
        )
    danger = danger_to(look)
    if not danger.threatened & look.here:
        return None if look.turn.moved else _advance(look)
    worthwhile = danger.cost(look.hero.at) - 0.3
    if worthwhile > 0 and danger.cost(refuge := danger.refuge()) < worthwhile:
        return travel.step_to(look, 1 << refuge, say("Falling back to where fewer can strike."))
    return None


def _front(look: Outlook) -> Mask:
    return look.known.edges.beside(look.known.monster_squares)


def _blocks_a_friend(look: Outlook) -> bool:
    """He holds the one square from which a fighter who is yet to play could strike."""
    known, front = look.known, _front(look)
    if not front & look.here:
        return False
    through = look.ground & ~known.monster_squares
    later = known.heroes[known.heroes.index(look.hero) + 1 :]
    for friend in look.friends:
        if (
            friend in later
            and is_fighter(friend)
            and is_able(friend)
            and not front >> friend.at & 1
        ):
            reach = around(known.edges, 1 << friend.at, through, 5)
            if reach & look.here and not reach & front & ~known.occupied:
                return True
    return False
