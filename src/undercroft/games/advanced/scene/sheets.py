"""A model's numbers and belongings, as its sheet shows them."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.lazy import by_content
from undercroft.core.screen.message import Text, capital, listed, say, say_count, sentences, written
from undercroft.core.screen.scene import Sheet, Tag
from undercroft.games.advanced import portraits
from undercroft.games.advanced.campaign import FATES
from undercroft.games.advanced.entries import Item, Status
from undercroft.games.advanced.rules import gear, models, phases, routes
from undercroft.games.advanced.scene import glossary, names
from undercroft.games.advanced.scene.names import only
from undercroft.games.advanced.state import Gear, Known, Model
from undercroft.games.advanced.vocabulary.terms import (
    CHARACTERISTICS,
    NAMES,
    TRAITS,
    Characteristic,
    Trait,
)

_GIFTS: tuple[Trait, ...] = ("flies", "fearless", "unbreathing")
_RICHES = ("prize", "valuable")
_TRAITS: dict[Trait, Text] = {
    "long-reach": say("reaches diagonals"),
    "fearsome": say("fearsome"),
    "flies": say("flies"),
    "fearless": say("fearless"),
    "unbreathing": say("proof against gas"),
    "sentry": say("a sentry, who opens doors"),
}


@by_content(16)
def party(known: Known) -> tuple[Sheet, ...]:
    """Without their buttons, so the same for every screen."""
    playing = phases.to_play(known)[:1] if not known.outcome else []
    return tuple(_sheet(known, model, any(p is model for p in playing)) for model in known.party)


def _sheet(known: Known, model: Model, is_active: bool) -> Sheet:
    is_alive = model.life == "alive"
    return Sheet(
        model.id,
        model.seat if model.role == "hero" else None,
        model.noun(),
        portraits.of(model),
        (max(0, model.wounds), model.stats["w"]),
        _line(known, model),
        (*_states(known, model), *_kit(replace(model, at=0), known.prize)) if is_alive else (),
        FATES[model.life],
        active=is_active,
    )


def _line(known: Known, model: Model) -> Text:
    weapon = model.derived.in_hand
    dice = weapon.dice if weapon.kind == "bow" else models.damage_dice(model)
    leads = only(say("Leader"), known.leader == model.id)
    return listed([*leads, names.damage_dice(dice), *_blows(model)], " · ")


def _blows(model: Model) -> tuple[Text, ...]:
    count = models.attacks(model)
    return only(say("{count} blows", count=count), count > 1)


def _number(model: Model, stat: Characteristic) -> Text:
    return listed([glossary.STATS[stat][0], models.value(model, stat)], " ")


def numbers(model: Model) -> Text:
    wounds = say("Wounds {left}/{most}", left=model.wounds, most=model.stats["w"])
    return listed([wounds, *(_number(model, stat) for stat in CHARACTERISTICS)], " · ")


def lines(known: Known, model: Model) -> tuple[Text, ...]:
    """For a card on the board."""
    traits = [
        names.damage_dice(models.damage_dice(model)),
        *_blows(model),
        *(known.catalogue.families[each].noun() for each in filter(None, [model.family])),
        *(text for trait, text in _TRAITS.items() if model.has(trait)),
        *only(say("shoots"), models.has_bow(model)),
        *(known.catalogue.spells[name].noun() for name in model.spells if model.profile),
    ]
    tags = (*_states(known, model), *_powers(model))
    return (
        listed([numbers(model), *traits], " · "),
        *(listed([tag.label, tag.detail], ": ") for tag in tags),
    )


def _states(known: Known, model: Model) -> Iterator[Tag]:
    if model.life == "alive" and not model.wounds:
        text: Text = say("Cannot act until healed. A friend can carry this Hero, or give a potion.")
        yield Tag(say("Knocked out"), text, "AHQ-KO-2", "bane")
    if model.is_standing and routes.is_in_pit(known, model):
        yield Tag(
            say("In a pit"), say("A Speed test to climb out, once a turn."), "AHQ-TRAP-1", "bane"
        )
    if load := models.burden(known, model):
        yield Tag(
            say("Carrying {load}", load=load.noun()),
            say("6 squares a turn, or 3 in combat."),
            "AHQ-KO-2",
            "bane",
        )
    for each in glossary.shown(model):
        entry, text = glossary.lasting(known.catalogue, each)
        text = sentences(
            text, *only(say("Until the end of turn {turn}.", turn=each.last), each.last)
        )
        is_bane = entry.bane if isinstance(entry, Status) else entry.id in known.catalogue.harmful
        yield Tag(entry.noun(), text, entry.rule, "bane" if is_bane else "boon")


def _powers(model: Model) -> Iterator[Tag]:
    """Those of his own kind, and not of his gear or his statuses."""
    catalogue = model.catalogue
    race = None if model.profile else catalogue.races[model.kind]
    family, sheet = catalogue.families.get(model.family), catalogue.heroes.get(model.sheet)
    for holder in filter(None, (model.profile, family, race, model.derived.calling, sheet)):
        if holder.against:
            yield Tag(holder.noun(), sentences(*glossary.against(catalogue, holder)), "AHQ-X-5")
        for each in holder.abilities.values():
            left = say("{count} left.", count=each.uses - model.used.get(each.id, 0))
            yield Tag(
                each.noun(),
                sentences(glossary.holder_words(catalogue, holder, each), *only(left, each.uses)),
                each.rule,
                "spell",
                id=each.id,
            )


@by_content(1024)
def _kit(model: Model, prize: str) -> tuple[Tag, ...]:
    gifts = (
        Tag(capital(_TRAITS[each]), TRAITS[each], "AHQ-X-3", "boon")
        for each in _GIFTS
        if model.has(each)
    )
    return (*_numbers(model), *gifts, *_belongings(model, prize), *_spells(model), *_powers(model))


def _numbers(model: Model) -> Iterator[Tag]:
    if model.role == "hero":
        _, text, rule = glossary.STATS["fate"]
        label = say("Fate {count}", count=models.fate(model))
        yield Tag(label, sentences(text, say("They come back in town.")), rule, "boon")
    for stat in CHARACTERISTICS:
        (_, text, rule), own = glossary.STATS[stat], model.stats[stat]
        name = (
            say("{stat}.")
            if models.value(model, stat) == own
            else say("{stat} ({own} by nature).", own=own)
        )
        yield Tag(_number(model, stat), sentences(name.given(stat=NAMES[stat]), text), rule)


def _belongings(model: Model, prize: str) -> Iterator[Tag]:
    catalogue = model.catalogue
    components: Gear = {}
    for item in model.derived.carried:
        if item.kind == "component":
            components[item.id] = model.gear[item.id]
            continue
        text = sentences(glossary.item_text(catalogue, item, model), _remark(model, item))
        label = capital(written(prize)) if item.kind == "prize" else item.noun()
        label = names.times(label, model.gear[item.id])
        if model.role == "hero" and model.calling and not models.can_use(model, item):
            label = say("{item} (unusable)", item=label)
        yield Tag(label, text, item.rule, "gold" if item.kind in _RICHES else "item", id=item.id)
    if components:
        text = say(
            "Each spell uses some up: {goods}.", goods=glossary.goods(catalogue, 0, components)
        )
        label = say_count("{count} component", "{count} components", sum(components.values()))
        yield Tag(label, text, "AHQ-MAG-1")
    if model.gold:
        text = say("In the dungeon a model carries at most {gold}.", gold=gear.PURSE)
        yield Tag(names.gold(model.gold), text, "AHQ-HERO-9", "gold")
    if model.stored:
        label = say("{count} gold in town", count=model.stored)
        yield Tag(label, say("Gold kept for the next visit."), "AHQ-TOWN-1", "gold")


def _spells(model: Model) -> Iterator[Tag]:
    catalogue = model.catalogue
    for spell in map(catalogue.spells.__getitem__, model.spells):
        yield Tag(spell.noun(), glossary.spell(catalogue, spell), spell.rule, "spell", id=spell.id)


def _remark(model: Model, item: Item) -> Text:
    if item.id == model.wielding:
        return say("In hand.")
    if not models.can_use(model, item) and item.kind not in _RICHES:
        return say("It cannot be used.")
    is_idle = item.kind in ("armour", "shield") and item not in model.derived.worn
    return say("Not in use just now.") if is_idle else ""
