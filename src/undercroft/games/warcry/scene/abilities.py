"""Abilities: the menu of them, the choice of dice, and aiming one."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.english import upper_first
from undercroft.core.screen.scene import Button, Preview, Route
from undercroft.games.warcry.actions import Use
from undercroft.games.warcry.ground import ground
from undercroft.games.warcry.rules import fighters
from undercroft.games.warcry.rules.abilities import legal_uses, sets_for
from undercroft.games.warcry.scene import chances, names, shapes, words
from undercroft.games.warcry.scene.plans import Plan, is_foreseeable
from undercroft.games.warcry.state import DiceSet
from undercroft.games.warcry.warband.schema import Ability
from undercroft.space import plane
from undercroft.space.plane import Point


def faces(dice: DiceSet) -> tuple[str, ...]:
    rolled = dice.size - dice.raised if dice.face else 0
    return (words.die(dice.face),) * rolled + ("die-wild",) * (dice.size - rolled)


def set_name(size: int, face: int) -> str:
    return f"{names.SETS[size]} {face}"


def _ability(plan: Plan, use: Use) -> Ability:
    return plan.state.sides[plan.fighter.seat].abilities[use.ability]


def _paid(plan: Plan, use: Use) -> DiceSet:
    return next(each for each in plan.state.sides[plan.fighter.seat].dice if each.face == use.face)


def cost(plan: Plan, use: Use) -> str:
    return set_name(_paid(plan, use).size, use.face)


def uses(plan: Plan) -> list[Use]:
    """The smallest set first; of those, the highest if the value matters, and else the lowest."""

    def price(use: Use) -> tuple[int, int]:
        counts = any(
            e.verb == "breach" or any(isinstance(n, str) for n in (e.amount, e.dice, e.critical))
            for e in _ability(plan, use).effects
        )
        return _paid(plan, use).size, -use.face if counts else use.face

    return sorted(legal_uses(plan.state, plan.fighter), key=price)


def aim(plan: Plan, use: Use) -> Point | None:
    if _ability(plan, use).target == "door":
        return plane.middle(plan.state.terrain.doors[use.door].area)
    target = plan.state.fighter(use.target)
    return target.at if target and target.status == "in" else None


def button(plan: Plan, use: Use) -> Button:
    ability, gain = _ability(plan, use), chances.of_use(plan.state, plan.fighter, use)
    label = f"{ability.name} ({cost(plan, use)})"
    return plan.button(label, use, upper_first(gain) or ability.text, ability.rule)


def shown(plan: Plan, use: Use) -> Preview:
    ability, at = _ability(plan, use), aim(plan, use)
    target = plan.state.fighter(use.target)
    line = (shapes.to_screen(plan.fighter.at), shapes.to_screen(at)) if at else ()
    return Preview(
        f"{ability.name}: {target.name}" if target else ability.name,
        chances.of_use(plan.state, plan.fighter, use),
        tuple(filter(None, (ability.text, f"Spends the {cost(plan, use)}."))),
        shapes=(Route("aim", "shot", line),) if line else (),
        buttons=(button(plan, use),),
    )


def _with_dice(plan: Plan, same: list[Use]) -> Button:
    """One ability and one set of dice, at whatever it can be aimed."""
    use, ability = same[0], _ability(plan, same[0])
    plain = replace(button(plan, use), dice=faces(_paid(plan, use)))
    targets = [plan.state.fighter(each.target) for each in same]
    if len(same) == 1:
        return replace(plain, label=f"{plain.label}: {targets[0].name}") if targets[0] else plain
    if ability.target == "fallen":
        named = (
            plan.button(t.name, each, plain.detail)
            for t, each in zip(targets, same, strict=True)
            if t
        )
        return replace(plain, command=None, menu=tuple(named))
    points = tuple(shapes.to_screen(at) for each in same if (at := aim(plan, each)))
    tool = f"use:{use.face}:{use.ability}"
    return replace(plain, detail=ability.text, command=None, tool=tool, points=points)


def _why_not(plan: Plan, name: str, ability: Ability) -> Refusal | None:
    sets = sets_for(plan.state, plan.fighter.seat, ability)
    return plan.refusal(Use(name, sets[0].face if sets else 0))


def _is_too_late(plan: Plan, ability: Ability) -> bool:
    """All that it gives would lapse unused. The rules allow it, but nobody means it."""
    activation = plan.state.activation
    is_spent = activation is not None and not activation.actions and not activation.bonuses
    is_brief = all(effect.lasts != "round" for effect in ability.effects)
    return is_spent and is_brief and is_foreseeable(ability)


def _lacks_terrain(plan: Plan, ability: Ability) -> bool:
    """There is nothing on this battlefield to use it with."""
    land = ground(plan.state.terrain)
    return (
        (ability.target == "door" and not land.sealed)
        or ("by-stash" in ability.needs and not land.areas("stash"))
        or (any(effect.verb == "push" for effect in ability.effects) and not land.pits)
    )


def _entries(plan: Plan) -> Iterator[Button]:
    legal = uses(plan)
    for name, ability in fighters.abilities(plan.state, plan.fighter).items():
        own = [use for use in legal if use.ability == name]
        by_dice = [
            _with_dice(plan, [use for use in own if use.face == face])
            for face in dict.fromkeys(use.face for use in own)
        ]
        entry = Button(f"{ability.name} ({ability.cost})", ability.text, rule=ability.rule)
        if by_dice and _is_too_late(plan, ability):
            yield replace(entry, refusal=Refusal("WC-RND-7", "No action is left for it to help."))
        elif len(by_dice) > 1:
            yield replace(entry, menu=tuple(by_dice))
        elif by_dice:
            gain = by_dice[0].detail
            detail = gain if gain == ability.text else f"{ability.text} {gain}."
            yield replace(by_dice[0], detail=detail)
        elif ability.cost != "reaction" and not _lacks_terrain(plan, ability):
            yield replace(entry, refusal=_why_not(plan, name, ability))


def menu(plan: Plan) -> Button:
    entries = sorted(_entries(plan), key=lambda each: each.refusal is not None)
    usable = sum(each.refusal is None for each in entries)
    label = f"Abilities ({usable})" if usable else "Abilities"
    detail = "One in each activation, paid for with initiative dice. It takes no action."
    return Button(label, detail, "A", rule="WC-ABL-1", menu=tuple(entries))
