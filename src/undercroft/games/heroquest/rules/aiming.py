"""Whom an ability can be aimed at, and whom it then touches (HQ-CAST-1, HQ-CAST-3, HQ-PACK-3)."""

from collections.abc import Iterator
from itertools import takewhile

from undercroft.core.content.effects import Effect
from undercroft.core.content.statuses import Lasting, Lasts
from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import Text, listed, say, written
from undercroft.games.heroquest.actions import Cast
from undercroft.games.heroquest.board import COMPASS
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.rules import figures, measures, placing, powers, reach, sight, uses
from undercroft.games.heroquest.state import Figure, Hero, Known
from undercroft.games.heroquest.vocabulary import skills, verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.lasting import Cure
from undercroft.games.heroquest.vocabulary.powers import Power
from undercroft.games.heroquest.vocabulary.targets import Target
from undercroft.games.heroquest.vocabulary.terms import TRAITS
from undercroft.space.grid import Mask, Square, mask_of, squares_in, union

RULE = "HQ-PACK-3"


def refusal(known: Known, user: Figure, ability: Ability, aim: Cast) -> Refusal | None:
    target, rule, name = ability.target, ability.rule or RULE, ability.noun()
    if aim.door:
        door = known.door(*aim.door)
        if not target.or_door or not door or door.is_open:
            return Refusal(rule, _doors_only(known))
        return None
    if target.is_one:
        refused = _one_refusal(known, user, ability, aim)
    elif target.side == "fallen":
        refused = _fallen_refusal(known, user, aim, rule)
    elif target.is_many and target.within == "room" and not known.board.room_at(user.at):
        refused = Refusal(rule, say("{Spell} cannot be cast in a corridor.", spell=name))
    elif target.is_line and not direction(known, user, aim):
        refused = Refusal(rule, say("The bolt needs one of the eight directions."))
    elif target.is_many:
        is_idle = not victims(known, user, ability, aim)
        refused = Refusal(rule, say("It would touch nobody.")) if is_idle else None
    else:
        refused = objection(known, ability, user, aim.item)
    return refused or _untimely(known, user, ability, known.figure(aim.target))


def _doors_only(known: Known) -> Text:
    openers = (each.noun("the") for each in known.catalogue.spells.values() if each.target.or_door)
    return say("Only {spell} opens doors, and only known, shut ones.", spell=listed(openers, "or"))


def _untimely(
    known: Known, user: Figure, ability: Ability, target: Figure | None
) -> Refusal | None:
    for condition in ability.if_:
        if ability.target.is_many and condition.is_of_target:
            continue
        number = measures.as_known(known, user, target, condition)
        if number is not None and not condition.passes(number):
            clause = condition.describe(known.catalogue)
            return Refusal(ability.rule or RULE, say("It works only if {clause}.", clause=clause))
    return None


def _fallen_refusal(known: Known, user: Figure, aim: Cast, rule: str) -> Refusal | None:
    fallen = known.hero(aim.target)
    if not fallen or fallen.status != "dead" or fallen.is_captive:
        return Refusal(rule, say("It works only on a dead hero."))
    if not placing.nearest_free(known, 1 << user.at):
        return Refusal("HQ-GEAR-2", say("There is no free square for him."))
    return None


def _one_refusal(known: Known, user: Figure, ability: Ability, aim: Cast) -> Refusal | None:
    figure, rule = known.figure(aim.target), ability.rule or RULE
    if not figure or not is_of_side(user, ability, figure):
        return _wrong_side(user, ability)
    if refused := misfit(ability, figure) or objection(known, ability, figure, aim.item):
        return refused
    if ability.target.within == "adjacent":
        is_near = figure is user or reach.touches(known, user, figure)
        return None if is_near else Refusal(rule, say("The target is not adjacent."))
    if takes_in(known, user, ability.target, figure):
        return None
    if ability.target.within == "around":
        return Refusal(rule, say("The target is not adjacent, even by a corner."))
    if ability.target.range and sight.sees(known, user, figure):
        return Refusal("HQ-X-7", say("The target is out of range."))
    if ability.is_spell:
        return Refusal("HQ-CAST-1", say("The caster cannot see the target."))
    return _wrong_side(user, ability)


def takes_in(known: Known, user: Figure, target: Target, figure: Figure) -> bool:
    """Whether he is of that side and within that reach, which is not an area or a line."""
    if target.side != "any" and (target.side == "friend") != (type(user) is type(figure)):
        return False
    if figure is user:
        return True
    if target.within != "sight":
        return bool(_round_about(known, user, target) & figure.squares)
    return _is_within(known, target, user, figure) and sight.sees(known, user, figure)


def _round_about(known: Known, user: Figure, target: Target) -> Mask:
    return union(neighbours(known, at, target.within == "around") for at in user.ends)


def _is_within(known: Known, target: Target, user: Figure, figure: Figure) -> bool:
    return not target.range or any(
        is_in_range(known, target, a, b) for a in user.ends for b in figure.ends
    )


def is_in_range(known: Known, target: Target, a: Square, b: Square) -> bool:
    """A step to a corner counts as one square (HQ-X-7)."""
    if not target.range:
        return True
    (ax, ay), (bx, by) = known.board.grid.xy(a), known.board.grid.xy(b)
    return max(abs(ax - bx), abs(ay - by)) <= target.range


def neighbours(known: Known, at: Square, with_corners: bool) -> Mask:
    beside = known.edges.beside(1 << at)
    if not with_corners:
        return beside
    corners = squares_in(known.board.neighbours[at] & ~beside)
    return beside | mask_of(each for each in corners if sight.is_diagonal(known, at, each))


def _wrong_side(user: Figure, ability: Ability) -> Refusal:
    side, name = ability.target.side, ability.noun()
    on_hero = (side == "friend") == isinstance(user, Hero)
    if side == "any":
        return Refusal(ability.rule or RULE, say("It needs a figure in sight."))
    if ability.is_spell:
        cast = (
            say("{Spell} is cast on a hero.") if on_hero else say("{Spell} is cast on a monster.")
        )
        return Refusal("HQ-CAST-3", cast.given(spell=name))
    needs = say("It needs a hero in sight.") if on_hero else say("It needs a monster in sight.")
    return Refusal(ability.rule or RULE, needs)


def is_of_side(user: Figure, ability: Ability, figure: Figure) -> bool:
    side = ability.target.side
    return side == "any" or (side == "friend") == (type(user) is type(figure))


def unfit(known: Known, user: Figure, ability: Ability, figure: Figure) -> Refusal | None:
    """Why it cannot be aimed at this figure of the right side, from wherever the user stands."""
    refused = misfit(ability, figure) or objection(known, ability, figure)
    return refused or _untimely(known, user, ability, figure)


def misfit(ability: Ability, figure: Figure) -> Refusal | None:
    has, lacks = ability.target.has, ability.target.lacks
    if has and not figure.has(has):
        reason = say("It works only on one who {trait}.", trait=TRAITS[has])
        reason = say("It harms only the undead.") if has == "undead" else reason
    elif lacks and figure.has(lacks):
        reason = say("{Spell} has no hold on one who {trait}.", trait=TRAITS[lacks])
        reason = say("{Spell} has no hold on the undead.") if lacks == "undead" else reason
    else:
        return None
    return Refusal(ability.rule or RULE, reason.given(spell=ability.noun()))


def objection(
    known: Known, ability: Ability, figure: Figure, item: str | None = None
) -> Refusal | None:
    """Why nothing in it would do anything to this target."""
    found = None
    for effect in ability.effects:
        is_aimed = getattr(effect, "on", "") == "target"
        if is_aimed and not (found := futility(known, ability, effect, figure, item)):
            return None
    return found


def futility(
    known: Known, ability: Ability, effect: Effect, figure: Figure, item: str | None = None
) -> Refusal | None:
    """`item` is the one that is to be destroyed, if the player has been asked."""
    if type(effect) is verbs.Damage:  # the commonest, and always of use
        return None
    rule = ability.rule or RULE
    if isinstance(effect, verbs.Heal) and figure.body == figures.full_body(figure):
        return Refusal(
            "HQ-END-1",
            say("That hero is unhurt.") if isinstance(figure, Hero) else say("It is unhurt."),
        )
    if isinstance(effect, verbs.Slay) and isinstance(figure, Hero):
        return Refusal(rule, say("It works only on a monster."))
    if isinstance(effect, skills.MindDamage) and not figures.mind(figure):
        return Refusal("HQ-X-8", say("The target has no Mind to lose."))
    if isinstance(effect, Power) and (reason := powers.futility(known, effect, figure)):
        return Refusal(rule, reason)
    if _is_needless(known, effect, figure):
        return Refusal(rule, say("The target has no need of it."))
    if isinstance(effect, verbs.Destroy):
        if not any(item in (None, each.id) for each in perishable(figure, effect.tagged)):
            reason = say("Only a {tag} item is destroyed, and no artifact.")
            return Refusal(rule, reason.given(tag=written(effect.tagged)))
    elif isinstance(effect, Lasts):
        lasting = effect.lasting(ability.id)
        if is_under(figure, lasting):
            if ability.is_spell:
                return Refusal("HQ-CAST-3", say("The target is under that spell already."))
            return Refusal(rule, say("The target is under that already."))
        is_a_hero = isinstance(figure, Hero) and not figure.is_captive
        if not is_a_hero and "obeys-master" in known.catalogue.effect_of(lasting).traits:
            return Refusal(rule, say("Only a hero can be commanded."))
    return None


def _is_needless(known: Known, effect: Effect, figure: Figure) -> bool:
    match effect:
        case Cure():
            return effect.id not in figure.loadout.statuses
        case skills.MindHeal():
            return not figure.mind_lost
        case skills.Recharge():
            return not uses.spent_skills(known, figure)
        case skills.LiftCurse():
            return not curses(figure)
    return False


def curses(figure: Figure) -> list[Item]:
    """But for what the quest needs brought back."""
    return [item for item in figure.loadout.items if item.cursed and not item.goal]


def is_under(figure: Figure, lasting: Lasting) -> bool:
    return lasting.status in figure.loadout.statuses or lasting in figure.lastings


def perishable(figure: Figure, tag: str) -> list[Item]:
    """HQ-CHAOS-8."""
    return [i for i in figure.loadout.items if tag in i.tags and not i.artifact and not i.goal]


def direction(known: Known, user: Figure, aim: Cast) -> str:
    """As it is named, or else towards the figure that is; blank if that is in no line."""
    if aim.direction or not (figure := known.figure(aim.target)):
        return aim.direction if aim.direction in COMPASS else ""
    ways = (way for at in figure.ends for way in COMPASS if at in bolt(known, user.at, way))
    return next(ways, "")


def bolt(known: Known, origin: Square, way: str, most: int = 0) -> tuple[Square, ...]:
    """HQ-CHAOS-7."""
    ray = sight.lines(known).ray(origin, COMPASS[way])
    return tuple(takewhile(lambda square: known.floor >> square & 1, ray))[: most or None]


def extent(known: Known, user: Figure, ability: Ability, aim: Cast) -> Mask:
    """The squares that one aimed at all in reach takes in."""
    match ability.target.within:
        case "room":
            return known.board.room_at(user.at)
        case "area":
            return sight.surroundings(known, user.at)
        case "adjacent" | "around":
            return _round_about(known, user, ability.target) | user.squares
        case "line":
            way = direction(known, user, aim)
            return mask_of(bolt(known, user.at, way, ability.target.range)) if way else 0
    near = (each for each in known.figures if _is_within(known, ability.target, user, each))
    return mask_of(each.at for each in near if sight.sees(known, user, each))


def victims(known: Known, user: Figure, ability: Ability, aim: Cast) -> list[Figure]:
    target = ability.target
    if aim.door:
        return []
    if target.side == "self":
        return [user]
    if not target.is_many:
        figure = known.hero(aim.target) if target.side == "fallen" else known.figure(aim.target)
        return [figure] if figure else []
    return caught(known, user, ability, extent(known, user, ability, aim))


def caught(known: Known, user: Figure, ability: Ability, squares: Mask) -> list[Figure]:
    """Those on these squares whom it would touch. The user counts only as his own friend."""
    everyone: list[Figure] = [*known.party, *known.monsters]
    others = [each for each in everyone if each is not user and squares & each.squares]
    includes_user = ability.target.side == "friend" and ability.target.within != "line"
    return [
        each
        for each in [user] * includes_user + others
        if is_of_side(user, ability, each)
        if not misfit(ability, each) and not objection(known, ability, each)
    ]


def aims(known: Known, user: Figure, ability: Ability, figure: str = "") -> Iterator[Cast]:
    """Whatever looks possible from where he stands. `figure` is for the Dark Master's actions."""
    target, name = ability.target, ability.id
    if target.or_door:
        yield from (Cast(name, door=(d.a, d.b)) for d in known.doors if not d.is_open)
    if target.side == "fallen":
        yield from (Cast(name, hero.id, figure) for hero in known.heroes)
    elif target.is_line and figure:
        yield from (Cast(name, figure=figure, direction=way) for way in COMPASS)
    elif target.is_one or target.is_line:
        destroy = ability.verb(verbs.Destroy)
        for other in sight.in_view(known, user, candidates(known, user, ability)):
            items = [each.id for each in perishable(other, destroy.tagged)] if destroy else []
            for item in dict.fromkeys(items or [""]):
                yield Cast(name, other.id, figure, item=item)
    else:
        yield Cast(name, figure=figure)


def candidates(known: Known, user: Figure, ability: Ability) -> list[Figure]:
    """Those of the side that it is aimed at, wherever they are."""
    if ability.target.side == "any":
        return [*known.party, *known.monsters]
    on_heroes = (ability.target.side == "friend") == isinstance(user, Hero)
    return [*known.party] if on_heroes else [*known.monsters]
