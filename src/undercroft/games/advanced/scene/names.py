"""What models, features and things are called in a sentence."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from undercroft.core.screen.message import Argument, Text, listed, say, say_count
from undercroft.games.advanced import dice
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dungeon.tiles import Feature, FeatureKind
from undercroft.games.advanced.entries import Item
from undercroft.games.advanced.vocabulary.terms import NAMES

FEATURES: dict[FeatureKind, Text] = {
    "stairs-out": say("stairs out"),
    "stairs-down": say("stairs down"),
    "chest": say("chest"),
    "pit": say("pit"),
    "portcullis": say("portcullis"),
    "fireball": say("fireball"),
    "gas": say("gas"),
    "rope": say("rope"),
}
COUNTERS: dict[dice.Counter, Text] = {
    "trap": say("Trap"),
    "wandering": say("Wandering Monsters"),
    "ambush": say("Ambush"),
    "character": say("Character"),
    "escape": say("Escape"),
    "fate": say("Fate"),
}
FACINGS: dict[str, Text] = {
    "north": say("north"),
    "east": say("east"),
    "south": say("south"),
    "west": say("west"),
}
_REASONS: dict[str, Text] = {
    "target-ws": say("target's Weapon Skill"),
    "own-ws": say("own Weapon Skill"),
    "practice": say("practice"),
    "portcullis": say("portcullis"),
    "lifters": say("the lifters' Strength"),
    "starting-t": say("starting Toughness"),
    "distance": say("distance"),
    "unnoticed": say("unnoticed"),
    "sentry": say("sentry"),
}
_ITEM_ART = {"weapon": "sword", "armour": "chain", "supply": "rope", "component": "fire-dust"}


def only(text: Text, condition: object) -> tuple[Text, ...]:
    """For a line that is left out unless something holds."""
    return (text,) if condition and text else ()


def company(catalogue: Catalogue, kinds: Sequence[str]) -> Text:
    """Two Wickmoth Raiders and a Wickmoth Guard."""
    monsters = [catalogue.monsters[kind] for kind in kinds]
    rank_and_file = Counter(each.noun() for each in monsters if not each.is_named)
    named = [each.noun() for each in monsters if each.is_named]
    counted = [replace(noun, form="counted", count=n) for noun, n in rank_and_file.items()]
    return listed(named + counted)


def item(found: Item, count: int = 1) -> Text:
    """A sword, six arrows. For a wand or a charm, `count` is its charges."""
    if found.kind == "prize":
        return found.thing()
    if found.kind in ("wand", "charm") and count > 1:
        return say_count(
            "{item} ({count} charge)", "{item} ({count} charges)", count, item=found.thing("a")
        )
    return found.thing("counted", count)


def goods(
    catalogue: Catalogue, coins: int, gear: Mapping[str, int] | Iterable[tuple[str, int]]
) -> Text:
    """25 gold and a dagger. Blank if there is nothing."""
    things = [item(catalogue.items[name], count) for name, count in dict(gear).items()]
    return listed([*only(gold(coins), coins), *things])


def item_art(found: Item) -> str:
    return found.art or f"item-{_ITEM_ART.get(found.kind, found.kind)}"


def feature(catalogue: Catalogue, found: Feature) -> Text:
    """Without an article."""
    if found.kind == "trap":
        return catalogue.traps[found.trap].thing()
    if found.leads_out:
        return say("way out")
    return FEATURES.get(found.kind) or catalogue.hazards[found.entry].thing()


def gold(count: int) -> Text:
    return say("{count} gold", count=count)


def squares(count: int) -> Text:
    return say_count("{count} square", "{count} squares", count)


def turns(count: int) -> Text:
    return say_count("{count} turn", "{count} turns", count)


def wounds(count: int) -> Text:
    return say_count("{count} Wound", "{count} Wounds", count)


def fate(count: int) -> Text:
    return say_count("{count} Fate Point", "{count} Fate Points", count)


def damage_dice(count: int) -> Text:
    return say_count("{count} damage die", "{count} damage dice", count)


def times(label: Text, count: int) -> Text:
    return (
        say("{label} \N{MULTIPLICATION SIGN}{count}", label=label, count=count)
        if count > 1
        else label
    )


def score(needed: int, under: bool = False) -> Text:
    """That a D12 must show."""
    if under:
        return say("{number} or less", number=needed)
    return say("{number} or more", number=needed) if needed < 12 else str(needed)


def cause(catalogue: Catalogue, reason: ev.Reason) -> Text:
    """Blank for the number that a roll starts from."""
    match reason.what:
        case "stat":
            return NAMES[reason.about]
        case "range":
            return say("range {squares}", squares=reason.about)
        case "trap":
            return catalogue.traps[reason.about].stuff()
        case "follower":
            return catalogue.followers[reason.about].thing("the")
        case "source":
            return catalogue.source(reason.about).noun()
    return _REASONS.get(reason.what, "")


def reckoning(catalogue: Catalogue, reasons: ev.Reasons) -> Text:
    """How a roll's target was reached: "7 + 6 (target's Weapon Skill) - 8 (own Weapon Skill)"."""
    terms = [(cause(catalogue, each), each.amount) for each in reasons if each.amount]
    if len(terms) == 1:
        return listed(terms[0], " ")
    parts: list[Argument] = []
    for name, amount in terms:
        parts += ["+" * bool(parts) if amount > 0 else "\N{MINUS SIGN}", abs(amount)]
        parts += only(say("({cause})", cause=name), name)
    return listed(parts, " ")
