"""Any action in words: its label, odds and warnings, as a button or a preview."""

from typing import NamedTuple

from undercroft.core.screen.english import percent
from undercroft.core.screen.scene import Button, Highlight, Preview, Route, Shape
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import odds
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.catalogue import ITEMS, SPELLS, TRAPS
from undercroft.games.advanced.rules import leaping, magic, portcullis, shooting, traps, zones
from undercroft.games.advanced.scene import chances, glossary, labels
from undercroft.games.advanced.scene.actor import Actor
from undercroft.games.advanced.scene.shapes import cells, centre
from undercroft.games.advanced.state import Model


class Deed(NamedTuple):
    label: str
    odds: str = ""
    lines: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    shapes: tuple[Shape, ...] = ()
    is_rash: bool = False  # its warnings are to be confirmed


def button(actor: Actor, action: Action, label: str = "", key: str = "") -> Button:
    said, refusal = labels.said(actor, action), actor.refusal(action)
    if refusal:
        return Button(label or said.label, said.text, key, said.art, said.rule, refusal=refusal)
    deed = describe(actor, action)
    detail = " ".join([f"{deed.odds}."] * bool(deed.odds) + [*deed.lines, *deed.warnings])
    confirm = " ".join(deed.warnings) if deed.is_rash else ""
    command = actor.command(action)
    return Button(
        label or deed.label, detail, key, said.art, said.rule, confirm=confirm, command=command
    )


def preview(actor: Actor, action: Action) -> Preview:
    if refusal := actor.refusal(action):
        said = labels.said(actor, action)
        return Preview(said.label, lines=(said.text,) * bool(said.text), refusal=refusal)
    deed = describe(actor, action)
    return Preview(*deed[:5], (button(actor, action),))


def describe(actor: Actor, action: Action) -> Deed:
    """Of one that the rules allow."""
    known, model, said = actor.known, actor.model, labels.said(actor, action)
    deed = Deed(said.label, lines=(said.text,) * bool(said.text))
    target = known.model(getattr(action, "target", ""))
    match action:
        case do.Attack(weapon=weapon) if target:
            harm = chances.blow(known, model, target, weapon)
            return Deed(said.label, harm.words(target), harm.lines)
        case do.Shoot() if target:
            return _shot(actor, action, target, said.label)
        case do.Cast():
            return _spell(actor, action, target, deed)
        case do.Leap():
            return _leap(actor, action, deed)
        case do.Climb():
            return deed._replace(odds=f"{percent(chances.of_test(model))} to get out")
        case do.Disarm(feature=number):
            trap = TRAPS[known.dungeon.features[number].trap]
            needed = traps.needed(known, model, trap, disarming=True)
            lines = (f"{model.name} needs {needed}+ on a D12.",)
            warning = f"Failure sets it off: {glossary.TRAPS[trap.id]}."
            chance = f"{percent(odds.at_least(needed))} to disarm"
            return Deed(said.label, chance, lines, (warning,))
        case do.Lift():
            chance = percent(odds.at_least(portcullis.lift_needs(known, action)))
            return deed._replace(odds=f"{chance} a turn")
        case do.Hack():
            return deed._replace(odds=f"{percent(odds.at_least(portcullis.BREAKS_ON))} a turn")
        case do.TakeStairs():
            warnings = stairs_warnings(actor, action)
            return deed._replace(warnings=warnings, is_rash=bool(warnings))
        case do.Abandon() | do.Concede() | do.Dismiss() | do.Replace():
            return Deed(said.label, warnings=deed.lines, is_rash=True)
    return deed


def stairs_warnings(actor: Actor, action: do.TakeStairs) -> tuple[str, ...]:
    known = actor.known
    stairs = known.dungeon.features[action.feature]
    return tuple(
        f"{model.name} will be lost for good unless carried to the stairs."
        for model in known.party
        if model.at
        and not (model.is_conscious or model.carried_by)
        and not any(zones.is_beside(known, model.at, square) for square in stairs.area)
    )


def _shot(actor: Actor, action: do.Shoot, target: Model, label: str) -> Deed:
    known, model = actor.known, actor.model
    harm = chances.shot(known, model, target, action)
    friends = " or ".join(ally.name for ally in shooting.endangered(known, model, target))
    is_sure = action.missile and ITEMS[action.missile].never_misses
    warnings = [f"A roll of 1 ({percent(odds.at_most(1))}) hits {friends} instead."]
    warnings *= bool(friends) and not is_sure
    if action.weapon and not action.missile:
        warnings.append("It is thrown away, and found after the fight on 7+.")
    line = Route("shot", "shot", (centre(model.at), centre(target.at)))
    return Deed(label, harm.words(target), harm.lines, tuple(warnings), (line,))


def _spell(actor: Actor, action: do.Cast, target: Model | None, deed: Deed) -> Deed:
    known, caster, spell = actor.known, actor.model, SPELLS[action.spell]
    spent = (action.item,) if action.item else magic.components(caster, spell, "")
    cost = [f"Uses {ITEMS[i].name.lower()} ({caster.gear[i]} left)." for i in spent]
    deed = deed._replace(lines=(*deed.lines, *cost))
    if spell.aim != "template":
        if not target or not spell.dice:
            return deed
        return deed._replace(odds=chances.blast(caster, spell, target).words(target))
    area = zones.template(known, action.square)
    lines, warnings = [], []
    for victim in zones.under(known, area):
        harm = chances.blast(caster, spell, victim).words(victim)
        if (victim.role == "monster") == (caster.role == "monster"):
            warnings.append(f"It burns {victim.name} too: {harm}.")
        else:
            lines.append(f"{victim.name}: {harm}")
    told = [glossary.times(line, lines.count(line)) for line in dict.fromkeys(lines)]
    shape = Highlight("template", "template", cells(area))
    struck = f"{len(lines)} {'foe' if len(lines) == 1 else 'foes'}"
    return Deed(deed.label, struck, (*deed.lines, *told), tuple(warnings), (shape,), bool(warnings))


def _leap(actor: Actor, action: do.Leap, deed: Deed) -> Deed:
    known, model = actor.known, actor.model
    is_chasm = bool(known.dungeon.feature_at(action.over, "chasm"))
    if not is_chasm:
        warning = "Failure is a fall, for a Wound on 9+."
    elif holder := leaping.rope_holder(known, model):
        warning = f"Failure kills, unless {holder.name} holds the rope with a Strength test."
    else:
        warning = "Failure kills: nobody here holds a rope."
    line = Route("leap", "shot", (centre(model.at), centre(action.to)))
    chance = f"{percent(chances.of_test(model))} to clear it"
    return Deed(deed.label, chance, deed.lines, (warning,), (line,), is_chasm)
