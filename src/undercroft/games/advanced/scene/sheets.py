"""A model's numbers and belongings, as its sheet shows them."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.lazy import by_content
from undercroft.core.files.text import amount
from undercroft.core.screen.english import upper_first
from undercroft.core.screen.scene import Button, Sheet, Tag
from undercroft.games.advanced.catalogue import ITEMS, SPELLS, STAT_NAMES, STATS, Item
from undercroft.games.advanced.rules import gear, models, phases, routes
from undercroft.games.advanced.scene import chances, glossary, names, shapes
from undercroft.games.advanced.state import Gear, Known, Model

_TESTED = STATS[:-2]
_RICHES = ("prize", "valuable")
_BANES = (
    "lost-hand", "lost-leg", "paralysed", "sickened", "maddened", "mindstolen", "asleep",
    "choking", "afraid", "rash", "stilled", "unloaded",
)  # fmt: skip


def sheet(known: Known, model: Model, buttons: tuple[Button, ...]) -> Sheet:
    is_alive = model.status == "alive"
    playing = phases.to_play(known)[:1] if not known.outcome else []
    return Sheet(
        model.id,
        model.seat if model.role == "hero" else None,
        model.name,
        shapes.art(model),
        (max(0, model.wounds), model.stats["w"]),
        _line(known, model),
        (*_states(known, model), *_kit(replace(model, at=0), known.prize)) if is_alive else (),
        "" if is_alive else "Dead" if model.status == "dead" else "Lost for good",
        active=any(each is model for each in playing),
        buttons=buttons,
    )


def _line(known: Known, model: Model) -> str:
    weapon = models.in_hand(model)
    dice = weapon.dice if weapon.kind == "bow" else models.damage_dice(model)
    return "Leader · " * (known.leader == model.id) + chances.dice(dice)


def numbers(model: Model) -> str:
    values = [f"{glossary.STATS[stat][0]} {models.value(model, stat)}" for stat in _TESTED]
    return " · ".join([f"Wounds {model.wounds}/{model.stats['w']}", *values])


def lines(known: Known, model: Model) -> tuple[str, ...]:
    """For a card on the board."""
    traits = [
        chances.dice(models.damage_dice(model)),
        *["reaches diagonals"] * models.has_long_reach(model),
        *["fearsome"] * models.is_fearsome(model),
        *["a sentry, who opens doors"] * models.is_sentry(model),
        *["shoots"] * models.has_bow(model),
        *(SPELLS[name].name for name in model.spells if model.profile),
    ]
    states = (f"{tag.label}: {tag.detail}" for tag in _states(known, model))
    return (f"{numbers(model)} · {' · '.join(traits)}", *states)


def _states(known: Known, model: Model) -> Iterator[Tag]:
    if model.status == "alive" and not model.wounds:
        text = "Cannot act until healed. A friend can carry this Hero, or give a potion."
        yield Tag("Knocked out", text, "AHQ-KO-2", "bane")
    if model.is_standing and routes.is_in_pit(known, model):
        yield Tag("In a pit", "A Speed test to climb out, once a turn.", "AHQ-TRAP-1", "bane")
    if load := models.burden(known, model):
        yield Tag(f"Carrying {load.name}", "6 squares a turn, or 3 in combat.", "AHQ-KO-2", "bane")
    for effect in model.effects:
        label, text, rule = names.CONDITIONS[effect.kind]
        text += f" Until the end of turn {effect.until}." if effect.until else ""
        yield Tag(label, text, rule, "bane" if effect.kind in _BANES else "boon")


@by_content(1024)
def _kit(model: Model, prize: str) -> tuple[Tag, ...]:
    return tuple(_tags(model, prize))


def _tags(model: Model, prize: str) -> Iterator[Tag]:
    if model.role == "hero":
        _, text, rule = glossary.STATS["fate"]
        yield Tag(f"Fate {models.fate(model)}", f"{text} They come back in town.", rule, "boon")
    for stat in _TESTED:
        (short, text, rule), now = glossary.STATS[stat], models.value(model, stat)
        own = f" ({model.stats[stat]} by nature)" if now != model.stats[stat] else ""
        yield Tag(f"{short} {now}", f"{STAT_NAMES[stat]}{own}. {text}", rule)
    components: Gear = {}
    for name, count in model.gear.items():
        if (item := ITEMS[name]).kind == "component":
            components[name] = count
            continue
        text = " ".join([glossary.item_text(item, model), *_remarks(model, item)])
        label = prize if item.kind == "prize" else item.name
        label, is_rich = glossary.times(upper_first(label), count), item.kind in _RICHES
        if model.role == "hero" and model.calling and not models.can_use(model, item):
            label += " (unusable)"
        yield Tag(label, text, item.rule, "gold" if is_rich else "item")
    if components:
        text = f"Each spell uses some up: {glossary.goods(0, components)}."
        yield Tag(amount(sum(components.values()), "component"), text, "AHQ-MAG-1")
    if model.gold:
        text = f"In the dungeon a model carries at most {gear.PURSE}."
        yield Tag(f"{model.gold:,} gold", text, "AHQ-HERO-9", "gold")
    if model.stored:
        yield Tag(
            f"{model.stored:,} gold in town", "Gold kept for the next visit.", "AHQ-TOWN-1", "gold"
        )
    for spell in map(SPELLS.__getitem__, model.spells):
        needs = " and ".join(ITEMS[each].name.lower() for each in spell.components)
        yield Tag(spell.name, f"{spell.text} It uses up {needs}.", spell.rule, "spell")


def _remarks(model: Model, item: Item) -> Iterator[str]:
    if item.id == model.wielding:
        yield "In hand."
    elif not models.can_use(model, item) and item.kind not in _RICHES:
        yield "It cannot be used."
    elif item.kind in ("armour", "shield") and item not in models.worn(model):
        yield "Not in use just now."
