"""Abilities: the menu of them, the choice of dice, and aiming one."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import Text, capital, say, sentences
from undercroft.core.screen.scene import Button, Preview, Route
from undercroft.games.warcry.actions import Use
from undercroft.games.warcry.rules.abilities import legal_uses, sets_for
from undercroft.games.warcry.scene import chances, shapes, words
from undercroft.games.warcry.scene.plans import FighterPlan
from undercroft.games.warcry.state import DiceSet, Fighter
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.terms import COSTS, SETS, SIZES
from undercroft.games.warcry.vocabulary.verbs import Push
from undercroft.space import plane
from undercroft.space.plane import Point


def faces(dice: DiceSet) -> tuple[str, ...]:
    rolled = dice.size - dice.raised if dice.face else 0
    return (words.die(dice.face),) * rolled + ("die-wild",) * (dice.size - rolled)


def set_name(size: int, face: int) -> Text:
    return say("{set} {face}", set=SETS[size], face=face)


def _ability(plan: FighterPlan, use: Use) -> Ability:
    return plan.fighter.abilities[use.ability]


def _paid(plan: FighterPlan, use: Use) -> DiceSet:
    return next(each for each in plan.state.sides[plan.fighter.seat].dice if each.face == use.face)


def cost(plan: FighterPlan, use: Use) -> Text:
    return set_name(_paid(plan, use).size, use.face)


def _priced(ability: Ability, cost: Text) -> Text:
    return say("{ability} ({cost})", ability=ability.noun(), cost=cost)


def label(plan: FighterPlan, use: Use) -> Text:
    return _priced(_ability(plan, use), cost(plan, use))


def _at(deed: Text, target: Fighter | None) -> Text:
    return say("{deed}: {target}", deed=deed, target=target.name) if target else deed


def uses(plan: FighterPlan) -> list[Use]:
    """The smallest set first; of those, the highest if the value matters, and else the lowest."""

    def price(use: Use) -> tuple[int, int]:
        counts = _ability(plan, use).counts_value
        return _paid(plan, use).size, -use.face if counts else use.face

    return sorted(legal_uses(plan.state, plan.fighter), key=price)


def aim(plan: FighterPlan, use: Use) -> Point | None:
    if _ability(plan, use).target.side == "door":
        return plane.middle(plan.state.terrain.doors[use.door].area)
    target = plan.state.fighter(use.target)
    return target.at if target and target.status == "in" else None


def button(plan: FighterPlan, use: Use) -> Button:
    ability, gain = _ability(plan, use), chances.of_use(plan.state, plan.fighter, use)
    detail = capital(gain) or plan.state.content.text(ability)
    return plan.button(label(plan, use), use, detail, ability.rule)


def shown(plan: FighterPlan, use: Use) -> Preview:
    ability, at = _ability(plan, use), aim(plan, use)
    target = plan.state.fighter(use.target)
    line = (shapes.to_screen(plan.fighter.at), shapes.to_screen(at)) if at else ()
    return Preview(
        _at(ability.noun(), target),
        chances.of_use(plan.state, plan.fighter, use),
        (plan.state.content.text(ability), say("Spends the {cost}.", cost=cost(plan, use))),
        shapes=(Route("aim", "shot", line),) if line else (),
        buttons=(button(plan, use),),
    )


def _with_dice(plan: FighterPlan, same: list[Use]) -> Button:
    """One ability and one set of dice, at whatever it can be aimed."""
    use, ability = same[0], _ability(plan, same[0])
    plain = replace(button(plan, use), dice=faces(_paid(plan, use)))
    targets = [plan.state.fighter(each.target) for each in same]
    if len(same) == 1:
        return replace(plain, label=_at(plain.label, targets[0]))
    if ability.target.side == "fallen":
        named = (
            plan.button(t.name, each, plain.detail)
            for t, each in zip(targets, same, strict=True)
            if t
        )
        return replace(plain, command=None, menu=tuple(named))
    points = tuple(shapes.to_screen(at) for each in same if (at := aim(plan, each)))
    tool = f"use:{use.face}:{use.ability}"
    text = plan.state.content.text(ability)
    return replace(plain, detail=text, command=None, tool=tool, points=points)


def _why_not(plan: FighterPlan, name: str, ability: Ability) -> Refusal | None:
    sets = sets_for(plan.state, plan.fighter.seat, ability)
    return plan.refusal(Use(name, sets[0].face if sets else 0))


def _is_too_late(plan: FighterPlan, ability: Ability) -> bool:
    """All that it gives would lapse unused. The rules allow it, but nobody means it."""
    activation = plan.state.activation
    is_spent = activation is not None and not activation.actions and not activation.bonuses
    is_brief = all(each.until != "round-end" for each in plan.state.content.left_by(ability))
    return is_spent and is_brief and ability.only_lasts


def _lacks_terrain(plan: FighterPlan, ability: Ability) -> bool:
    """There is nothing on this battlefield to use it with."""
    land = plan.state.ground
    return (
        (ability.target.side == "door" and not land.sealed)
        or any(c.near and not c.not_ and not land.areas(c.near) for c in ability.if_)
        or (ability.does(Push) and not land.pits)
    )


def _entries(plan: FighterPlan) -> Iterator[Button]:
    legal = uses(plan)
    for name, ability in plan.fighter.abilities.items():
        own = [use for use in legal if use.ability == name]
        by_dice = [
            _with_dice(plan, [use for use in own if use.face == face])
            for face in dict.fromkeys(use.face for use in own)
        ]
        text = plan.state.content.text(ability)
        entry = Button(
            _priced(ability, COSTS[ability.cost]), text, rule=ability.rule, uses=ability.id
        )
        if by_dice and _is_too_late(plan, ability):
            yield replace(
                entry, refusal=Refusal("WC-RND-7", say("No action is left for it to help."))
            )
        elif len(by_dice) > 1:
            yield replace(entry, menu=tuple(by_dice))
        elif by_dice:
            gain = by_dice[0].detail
            detail = gain if gain == text else sentences(text, say("{gain}.", gain=gain))
            yield replace(by_dice[0], detail=detail, uses=ability.id)
        elif ability.cost in SIZES and not _lacks_terrain(plan, ability):
            yield replace(entry, refusal=_why_not(plan, name, ability))


def menu(plan: FighterPlan) -> Button:
    entries = sorted(_entries(plan), key=lambda each: each.refusal is not None)
    usable = sum(each.refusal is None for each in entries)
    title = say("Abilities ({usable})", usable=usable) if usable else say("Abilities")
    detail = say("One in each activation, paid for with initiative dice. It takes no action.")
    return Button(title, detail, "A", rule="WC-ABL-1", menu=tuple(entries))
