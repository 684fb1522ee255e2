"""What a move or a disengage would come to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import dist

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import Text, listed, percent, say, say_as, sentences
from undercroft.core.screen.scene import Button, Preview, Route, Shape
from undercroft.games.warcry.actions import Disengage, Move
from undercroft.games.warcry.rules import measuring, movement, reactions, treasure, victory
from undercroft.games.warcry.scene import abilities, chances, journeys, names, shapes
from undercroft.games.warcry.scene.journeys import Journey, Leg
from undercroft.games.warcry.scene.plans import FighterPlan
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.terms import WAYS_OF_MOVING
from undercroft.space.plane import Point

_TWO_MOVES = (
    say("Takes both actions."),
    say("Takes the bonus move and an action."),
    say("Takes two bonus moves."),
)


def then(deed: Text) -> Text:
    return say("Move, then {deed}", deed=deed)


def drawn(legs: Journey) -> tuple[Shape, ...]:
    lines = (
        Route(
            f"way-{n}",
            "later" if n else "now",
            tuple(map(shapes.to_screen, leg.trip.path)),
            names.inches(leg.trip.inches),
        )
        for n, leg in enumerate(legs)
    )
    return (*lines, shapes.ghost(legs[0].before.fighter, legs[-1].action.to)) if legs else ()


def warnings(legs: Journey) -> tuple[Text, ...]:
    found: list[Text] = []
    for leg in legs[:-1]:
        found += chances.perils(leg.before.state, leg.before.fighter, leg.trip, stays=False)
    for leg in legs[-1:]:
        found += leg.perils
        if isinstance(leg.action, Disengage):
            offered = reactions.partings(leg.before.state, leg.before.fighter).values()
            found += dict.fromkeys(_threat(reaction) for _, reaction in offered)
    return tuple(
        say("{peril}, on each of two moves.", peril=peril)
        if count > 1
        else say("{peril}.", peril=peril)
        for peril, count in Counter(found).items()
    )


def _threat(reaction: Ability) -> Text:
    if chance := chances.strike_chance(reaction):
        return say(
            "The enemy may {reaction}: {chance} to take D6 damage",
            reaction=reaction.noun(),
            chance=percent(chance),
        )
    return say("The enemy may react: {reaction}", reaction=reaction.noun())


def _label(legs: Journey) -> Text:
    actions, is_twice = [leg.action for leg in legs], len(legs) > 1
    if isinstance(actions[0], Disengage):
        return say("Disengage")
    if any(isinstance(action, Move) and action.leave for action in actions):
        return say("Move twice and escape") if is_twice else say("Move and escape")
    if any(isinstance(action, Move) and action.take for action in actions):
        return (
            say("Move twice and take the treasure")
            if is_twice
            else say("Move and take the treasure")
        )
    if legs[-1].ends_in_pit:
        return say("Move into the pit")
    return say("Move twice") if is_twice else say_as("action", "Move")


def _button(legs: Journey, label: Text = "") -> Button:
    last = legs[-1]
    confirm = (
        say("{fighter} will be taken down.", fighter=last.before.fighter.name)
        if last.ends_in_pit
        else ""
    )
    return Button(label or _label(legs), confirm=confirm, command=last.before.command(last.action))


def _gains(last: Leg) -> Iterator[Text]:
    after = last.after
    state, fighter = after.state, after.fighter
    if foes := measuring.engaged_with(state, fighter):
        yield say('Ends within 1" of {names}.', names=listed([foe.name for foe in foes]))
    if any(victory.counts_for(state, fighter, each.at) for each in state.objectives):
        yield say("Counts towards an objective.")
    if fighter.carrying and not last.before.fighter.carrying:
        yield say("A carrier is slower, and cannot fly or disengage.")


def _most(leg: Leg) -> float:
    if isinstance(leg.action, Disengage):
        return movement.DISENGAGE
    return movement.allowance(leg.before.state, leg.before.fighter)


def _cost(legs: Journey) -> Iterator[Text]:
    if legs[1:]:
        activations = (leg.before.state.activation for leg in legs)
        bonuses = sum(bool(each and each.bonuses) for each in activations)
        yield _TWO_MOVES[bonuses]


def shown(legs: Journey, *others: Button) -> Preview:
    length = names.inches(sum(leg.trip.inches for leg in legs))
    climb = [say("The climb counts towards the distance.")] * any(leg.trip.climbs for leg in legs)
    return Preview(
        _label(legs),
        say("{length} of {most}", length=length, most=names.inches(sum(map(_most, legs)))),
        (*_cost(legs), *climb, *_gains(legs[-1])),
        warnings(legs),
        drawn(legs),
        (_button(legs), *others),
    )


def _fetch(plan: FighterPlan, at: Point) -> Journey:
    """To treasure that is pointed at."""
    state, fighter = plan.state, plan.fighter
    for token in state.treasure:
        if dist(token.at, at) <= 0.55 and treasure.can_carry(fighter):
            offs = (fighter.radius + part * treasure.REACH for part in (0.3, 0.98))
            spots = [spot for off in offs for spot in journeys.ring(token.at, off, fighter.at)]

            def serves(spot: Point, goal: Point = token.at) -> bool:
                return measuring.near_point(state, fighter, goal, treasure.REACH, spot)

            if leg := journeys.approach(plan, spots, serves):
                return (leg,)
    return ()


def _hastened(plan: FighterPlan, at: Point) -> Iterator[Button]:
    """Abilities that bring the point within one move."""
    own, tried = plan.fighter.abilities, set()
    for use in abilities.uses(plan):
        ability = own[use.ability]
        left = plan.state.content.left_by(ability)
        helps = any(each.stat == "move" or each.trait in WAYS_OF_MOVING for each in left)
        if helps and ability.only_lasts and not use.target and use.ability not in tried:
            tried.add(use.ability)
            leg = journeys.leg(plan.then(use), Move(at))
            if isinstance(leg, Leg) and not leg.ends_in_pit:
                label = say("{ability}, then one move", ability=abilities.label(plan, use))
                yield replace(_button((leg,), label), detail=sentences(*warnings((leg,))))


def preview(plan: FighterPlan, at: Point, via: Sequence[Point] = ()) -> Preview:
    legs = (() if via else _fetch(plan, at)) or journeys.journey(plan, at, via)
    if isinstance(legs, Refusal):
        return Preview(refusal=legs)
    others = [_button(legs[:1], say("Only the first move"))] * (len(legs) > 1)
    if not via and (len(legs) > 1 or dist(legs[0].action.to, at) > 0.1):
        others[:0] = _hastened(plan, at)
    if richer := journeys.enriched(legs[-1]):
        is_escape = isinstance(richer.action, Move) and richer.action.leave
        others.insert(
            0, _button(legs, say("Move and stay") if is_escape else say("Leave the treasure"))
        )
        legs = (*legs[:-1], richer)
    elif len(legs) > 1 and (richer := journeys.enriched(legs[0])):
        others.insert(0, _button((richer,)))
    seen = shown(legs, *others)
    if dist(legs[-1].action.to, at) > 2:
        return replace(seen, lines=(say("That is out of reach: this is the nearest."), *seen.lines))
    return seen
