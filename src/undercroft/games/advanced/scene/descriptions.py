"""Any action in words: its label, odds and warnings, as a button or a preview."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.screen.message import Text, listed, percent, say, say_count, sentences
from undercroft.core.screen.scene import Button, Highlight, Preview, Route, Shape
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import odds
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.entries import Item
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.rules import (
    abilities,
    gas,
    leaping,
    magic,
    portcullis,
    shooting,
    traps,
    zones,
)
from undercroft.games.advanced.scene import chances, glossary, labels, names
from undercroft.games.advanced.scene.shapes import cells, centre
from undercroft.games.advanced.state import Known, Model
from undercroft.games.advanced.vocabulary.ability import Ability
from undercroft.games.advanced.vocabulary.terms import AROUND
from undercroft.games.advanced.vocabulary.verbs import BurnVermin, Gas


class Account(NamedTuple):
    label: Text
    odds: Text = ""
    lines: tuple[Text, ...] = ()
    warnings: tuple[Text, ...] = ()
    shapes: tuple[Shape, ...] = ()
    is_rash: bool = False  # its warnings are to be confirmed


def stated(odds: Text) -> Text:
    return odds and say("{odds}.", odds=odds)


def button(actor: Actor, action: Action, label: Text = "", key: str = "") -> Button:
    said, refusal = labels.said(actor, action), actor.refusal(action)
    if refusal:
        return Button(label or said.label, said.text, key, said.art, said.rule, refusal=refusal)
    deed = describe(actor, action)
    detail = sentences(stated(deed.odds), *deed.lines, *deed.warnings)
    confirm = sentences(*deed.warnings) if deed.is_rash else ""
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


def describe(actor: Actor, action: Action) -> Account:
    """Of one that the rules allow."""
    known, model, said = actor.known, actor.model, labels.said(actor, action)
    deed = Account(said.label, lines=(said.text,) * bool(said.text))
    target = known.model(getattr(action, "target", ""))
    match action:
        case do.Attack(weapon=weapon) if target:
            harm = chances.blow(known, model, target, weapon)
            armed = replace(model, wielding=weapon or model.wielding)
            deed = Account(said.label, harm.words(target), harm.lines)
            return _with_powers(known, deed, armed, target)
        case do.Shoot() if target:
            return _shot(actor, action, target, said.label)
        case do.Cast():
            return _spell(actor, action, target, deed)
        case do.Leap():
            return _leap(actor, action, deed)
        case do.Climb():
            return deed._replace(
                odds=say("{chance} to get out", chance=percent(chances.of_test(model)))
            )
        case do.Disarm(feature=number):
            trap = known.catalogue.traps[known.dungeon.features[number].trap]
            needed = traps.needed(known, model, trap, disarming=True)
            lines = (say("{Who} needs {needed}+ on a D12.", who=model.noun(), needed=needed),)
            warning = glossary.trap(known.catalogue, trap, say("Failure sets it off: {effect}."))
            chance: Text = say("{chance} to disarm", chance=percent(odds.at_least(needed)))
            return Account(said.label, chance, lines, (warning,))
        case do.Lift():
            chance = percent(odds.at_least(portcullis.lift_needs(known, action)))
            return deed._replace(odds=say("{Chance} a turn", chance=chance))
        case do.Hack():
            return deed._replace(
                odds=say("{chance} a turn", chance=percent(odds.at_least(portcullis.BREAKS_ON)))
            )
        case do.TakeStairs():
            warnings = stairs_warnings(actor, action)
            return deed._replace(warnings=warnings, is_rash=bool(warnings))
        case do.Abandon() | do.Concede() | do.Dismiss() | do.Replace():
            return Account(said.label, warnings=deed.lines, is_rash=True)
    return deed


def stairs_warnings(actor: Actor, action: do.TakeStairs) -> tuple[Text, ...]:
    known = actor.known
    stairs = known.dungeon.features[action.feature]
    return tuple(
        say("{Who} will be lost for good unless carried to the stairs.", who=model.noun())
        for model in known.party
        if model.at
        and not (model.is_conscious or model.carried_by)
        and not any(zones.is_beside(known, model.at, square) for square in stairs.area)
    )


def _shot(actor: Actor, action: do.Shoot, target: Model, label: Text) -> Account:
    known, model = actor.known, actor.model
    harm = chances.shot(known, model, target, action)
    friends = listed((ally.noun() for ally in shooting.endangered(known, model, target)), "or")
    stray = say(
        "A roll of 1 ({chance}) hits {friends} instead.",
        chance=percent(odds.at_most(1)),
        friends=friends,
    )
    warnings = [*names.only(stray, friends and not chances.never_misses(known, action))]
    if action.weapon and not action.missile:
        found_on = known.catalogue.items[action.weapon].found_on
        found = say("It is thrown away, and found after the fight on {number}+.", number=found_on)
        warnings.append(found if found_on else say("It is thrown away."))
    line = Route("shot", "shot", (centre(model.at), centre(target.at)))
    arms = (shooting.weapon_of(model, action), known.catalogue.items.get(action.missile))
    deed = Account(label, harm.words(target), harm.lines, tuple(warnings), (line,))
    return _with_powers(known, deed, model, target, [each for each in arms if each])


def _with_powers(
    known: Known, deed: Account, model: Model, target: Model, means: Sequence[Item] = ()
) -> Account:
    """Those that a hit sets off, which its odds leave out."""
    catalogue = known.catalogue
    heard = [*abilities.heard(model, "hits", means), *abilities.heard(model, "wounds", means)]
    powers = [each for each in heard if abilities.has_uses(model, each)]
    wide = [each for each in powers if each.target == "template" and each.id in catalogue.harmful]
    near = (other for each in wide for other in magic.caught(known, each, target.at))
    friends = listed({m.id: m.noun() for m in near if not zones.are_foes(model, m)}.values())
    lines = (say("Beside that: {effect}", effect=each.words(catalogue)) for each in powers)
    warning = names.only(say("It catches {who} too.", who=friends), friends)
    return deed._replace(lines=(*deed.lines, *lines), warnings=(*deed.warnings, *warning))


def _spell(actor: Actor, action: do.Cast, target: Model | None, deed: Account) -> Account:
    known, caster, items = actor.known, actor.model, actor.known.catalogue.items
    spell: Ability = known.catalogue.abilities[action.spell]
    spent = (action.item,) if action.item else magic.components(caster, spell, "")
    cost = [
        say("Uses a charge ({count} left).", count=items[i].charges)
        if items[i].charges
        else say("Uses {item} ({count} left).", item=items[i].stuff(), count=caster.gear[i])
        for i in spent
    ]
    deed = deed._replace(lines=(*deed.lines, *cost))
    if spell.target in AROUND:
        reached = zones.around(known, caster, spell)
        shape = Highlight("template", "template", cells(each.at for each in reached))
        whom = say("It reaches {models}.", models=listed(each.noun("the") for each in reached))
        return deed._replace(lines=(*deed.lines, whom), shapes=(shape,))
    if spell.target != "template":
        harm = chances.blast(known, caster, spell, target) if target else None
        return deed._replace(odds=harm.words(target)) if harm and target else deed
    area, is_harmful = zones.template(known, action.square), spell.id in known.catalogue.harmful
    lines: list[Text] = []
    warnings: list[Text] = []
    for each in magic.caught(known, spell, action.square):
        harm = chances.blast(known, caster, spell, each)
        chance = harm.words(each) if harm else ""
        if not spell.if_ and isinstance(spell.effects[0], Gas) and not each.has("unbreathing"):
            breathes = 1 - odds.at_most(gas.resisted_on(each, action.square))
            chance = say("{chance} to breathe it in", chance=percent(breathes))
        if zones.are_foes(caster, each) == is_harmful:
            lines.append(listed([each.noun(), chance], ": "))
        elif harm and spell.does(BurnVermin):
            warnings.append(say("It burns {who} too: {chance}.", who=each.noun(), chance=chance))
        elif chance:
            warnings.append(say("It catches {who} too: {chance}.", who=each.noun(), chance=chance))
        else:
            warnings.append(say("It catches {who} too.", who=each.noun()))
    told = [names.times(line, lines.count(line)) for line in dict.fromkeys(lines)]
    shape = Highlight("template", "template", cells(area))
    struck = say_count("{count} foe", "{count} foes", len(lines))
    if not is_harmful:
        struck = say_count("{count} friend", "{count} friends", len(lines))
    return Account(
        deed.label, struck, (*deed.lines, *told), tuple(warnings), (shape,), bool(warnings)
    )


def _leap(actor: Actor, action: do.Leap, deed: Account) -> Account:
    known, model = actor.known, actor.model
    if not (chasm := known.dungeon.feature_at(action.over, "chasm")):
        warning = say("Failure is a fall, for a Wound on 9+.")
    elif holder := leaping.rope_holder(known, model, chasm):
        warning = say(
            "Failure kills, unless {holder} holds the rope with a Strength test.",
            holder=holder.noun(),
        )
    else:
        warning = say("Failure kills: nobody here holds a rope.")
    line = Route("leap", "shot", (centre(model.at), centre(action.to)))
    chance = say("{chance} to clear it", chance=percent(chances.of_test(model)))
    return Account(deed.label, chance, deed.lines, (warning,), (line,), bool(chasm))
