"""What items, statuses, characteristics and traps do, for a player with no rulebook."""

from collections.abc import Iterator
from functools import lru_cache

from undercroft.core.content.ability import CHOSEN
from undercroft.core.content.entry import Entry
from undercroft.core.screen.message import Message, Text, listed, say, sentences, written
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.entries import Calling, Holder, Item, Trap
from undercroft.games.advanced.rules import models
from undercroft.games.advanced.scene import names
from undercroft.games.advanced.scene.names import damage_dice, only
from undercroft.games.advanced.state import Gear, Lasting, Model
from undercroft.games.advanced.vocabulary.ability import Ability, Spell
from undercroft.games.advanced.vocabulary.terms import CHARACTERISTICS, NAMES, TRAITS, Score

# Its short name, what it does, and its rule.
STATS: dict[Score, tuple[Text, Text, str]] = {
    "ws": (
        say("WS"),
        say("A blow needs 7, plus the target's, minus the attacker's, on a D12."),
        "AHQ-HTH-2",
    ),
    "bs": (
        say("BS"),
        say("A shot needs 12 minus this on a D12, and more at long range."),
        "AHQ-RNG-2",
    ),
    "s": (say("S"), say("Gives a weapon its damage dice, and lifts a portcullis."), "AHQ-EQ-3"),
    "t": (say("T"), say("Each damage die must roll this or more to cause a Wound."), "AHQ-HTH-6"),
    "sp": (
        say("Sp"),
        say("Squares moved in combat. Leaps and climbs need this or less."),
        "AHQ-COM-1",
    ),
    "br": (say("Br"), say("Roll this or less to act beside a fearsome monster."), "AHQ-COM-11"),
    "int": (say("Int"), say("Roll this or less for the hardest spells."), "AHQ-MAG-13"),
    "w": (say("W"), say("At 0 a Hero is knocked out, and below that dead."), "AHQ-KO-1"),
    "fate": (
        say("Fate"),
        say("A point cancels this turn's Wounds, or makes a roll succeed."),
        "AHQ-KO-3",
    ),
}
_GO_WITHOUT_SAYING = ("metal", "wizardly", "antidote", "flammable")


def goods(catalogue: Catalogue, gold: int, gear: Gear) -> Text:
    things = [names.times(catalogue.items[name].noun(), count) for name, count in gear.items()]
    return listed([*only(names.gold(gold), gold), *things], ", ")


def changes(holder: Holder) -> Text:
    order = (*CHARACTERISTICS, *holder.changes)
    each = (
        say("{stat} {change}", stat=NAMES[stat], change=f"{holder.changes[stat]:+}")
        for stat in dict.fromkeys(order)
        if holder.changes.get(stat)
    )
    found = listed(each, ", ")
    return found and say("{changes}.", changes=found)


def against(catalogue: Catalogue, holder: Holder) -> list[Text]:
    return [
        say(
            "Adds {dice} against the {family}.",
            dice=damage_dice(dice),
            family=catalogue.families[family].noun(),
        )
        for family, dice in holder.against.items()
    ]


def spell(catalogue: Catalogue, card: Spell) -> Text:
    needs = listed(catalogue.items[each].thing("a") for each in card.components)
    return sentences(card.words(catalogue), needs and say("It uses up {needs}.", needs=needs))


def _limits(catalogue: Catalogue, calling: Calling) -> Iterator[Text]:
    barred = listed((written(each) for each in (*calling.bars, *calling.shuns)), "or")
    schools = listed(catalogue.schools[each].noun() for each in calling.schools)
    spells = listed(catalogue.spells[each].noun() for each in calling.spells)
    yield barred and say("Uses no item that is: {kinds}.", kinds=barred)
    yield spells and say("Starts with {spells}.", spells=spells)
    yield schools and say("Learns the spells of {schools}.", schools=schools)


def _traits(holder: Holder) -> list[Text]:
    return [TRAITS[trait] for trait in holder.traits if trait not in _GO_WITHOUT_SAYING]


def holder_words(catalogue: Catalogue, holder: object, ability: Ability) -> Text:
    """A power says what it costs (AHQ-PACK-1). A potion and a trap have none."""
    has_powers = isinstance(holder, Holder) and getattr(holder, "kind", "") != "potion"
    if has_powers and ability.when == CHOSEN and not ability.text:
        return say("In place of an attack: {then}", then=ability.describe(catalogue))
    return ability.words(catalogue)


def _abilities(catalogue: Catalogue, holder: Holder | Trap) -> list[Text]:
    return [holder_words(catalogue, holder, each) for each in holder.abilities.values()]


def text(catalogue: Catalogue, holder: Holder) -> Text:
    """Its author's, or else made from all that it does."""
    return holder.own_text or sentences(
        changes(holder),
        *against(catalogue, holder),
        *_traits(holder),
        *_abilities(catalogue, holder),
        *(_limits(catalogue, holder) if isinstance(holder, Calling) else ()),
    )


def trap(catalogue: Catalogue, found: Trap, template: Message) -> Text:
    """Its own `text` completes the template. With none, its abilities follow in sentences."""
    if found.text:
        return template.given(effect=found.own_text)
    effect = damage_dice(found.dice) if found.dice else found.thing("a")
    return sentences(template.given(effect=effect), *_abilities(catalogue, found))


def lasting(catalogue: Catalogue, held: Lasting) -> tuple[Entry, Text]:
    """The status or the ability that it is known by, and what it does."""
    if status := catalogue.statuses.get(held.status):
        return status, text(catalogue, status)
    ability: Ability = catalogue.abilities[held.source]
    return ability, ability.words(catalogue)


def shown(model: Model) -> list[Lasting]:
    """One for each status or ability. What a monster has by where it was met is in its numbers."""
    named = {(each.status, each.source): each for each in model.lastings}
    return [each for key, each in named.items() if any(key)]


def item_text(catalogue: Catalogue, item: Item, holder: Model | None = None) -> Text:
    return _item_text(catalogue, item.id, holder.stats["s"] + item.change("s") if holder else 6)


@lru_cache(maxsize=1024)
def _item_text(catalogue: Catalogue, name: str, strength: int) -> Text:
    return sentences(*_facts(catalogue, catalogue.items[name], strength))


def _facts(catalogue: Catalogue, item: Item, strength: int) -> Iterator[Text]:
    yield item.own_text
    if item.kind == "weapon":
        dice = damage_dice(models.weapon_dice(item, strength))
        yield say("{Dice} at Strength {strength}.", dice=dice, strength=strength)
    if item.range:
        reach = say("Shoots {squares}, for {dice}.")
        reach = reach if item.kind == "bow" else say("Can be thrown {squares}, for {dice}.")
        yield reach.given(
            squares=names.squares(item.range), dice=damage_dice(item.dice + item.bonus)
        )
    bows = [i for i in catalogue.items.values() if i.kind == "bow" and i.missile == item.missile]
    if item.kind == "missile" and bows and not item.text:
        yield say("For {bow}.", bow=bows[0].thing("a"))
    spells = [each.noun() for each in catalogue.spells.values() if item.id in each.components]
    if spells:
        yield say("Used up by {spells}.", spells=listed(spells, ", "))
    yield changes(item)
    yield from against(catalogue, item)
    if item.spell:
        yield catalogue.spells[item.spell].words(catalogue)
    yield from _traits(item)
    yield from only(
        say("Needs Strength {number}.", number=item.needs_strength), item.needs_strength
    )
    yield from only(
        say("Adds {dice}.", dice=damage_dice(item.bonus)), item.kind == "missile" and item.bonus
    )
    yield from only(say("Critical on {number}+.", number=item.critical), item.critical < 12)
    yield from () if item.text else _abilities(catalogue, item)
    yield from only(say("It is never found again."), item.kind == "missile" and not item.found_on)
    yield from only(say("Each use takes a charge."), item.charges)
    is_used_up = item.kind == "supply" and item.abilities and not item.charges
    yield from only(say("It is used up."), is_used_up)
    yield from only(say("Worth {gold} gold in town.", gold=item.price), item.kind == "valuable")
