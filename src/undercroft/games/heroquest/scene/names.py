"""What statuses, traps and places are called on the screen, and the picture for each thing."""

from typing import Literal

from undercroft.core.content.statuses import Lasting
from undercroft.core.screen.message import (
    Text,
    capital,
    listed,
    say,
    say_count,
    spelt,
    written,
)
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.catalogue import Catalogue, catalogue_at
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster, Trap
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.lasting import worded
from undercroft.games.heroquest.vocabulary.terms import HARMFUL_TRAITS, LET_GO, SHOCK, STATS, TRAITS
from undercroft.space.grid import Square

STUCK = {"locked": say("It was locked"), "shut": say("It would not open")}


_OPEN_PIT = {"bare": say("open pit"), "the": say("the open pit")}
_WAITING = {
    "dormant": (say("Dormant"), say("It does nothing until something wakes it. An attack would.")),
    "unharmable": (say("Unharmable"), say("Nothing harms it, until something happens.")),
}
_BADGES = {"dormant": "badge-asleep", "unharmable": "badge-unharmable"}
WAYS = {
    "north": say("north"),
    "north-east": say("north-east"),
    "east": say("east"),
    "south-east": say("south-east"),
    "south": say("south"),
    "south-west": say("south-west"),
    "west": say("west"),
    "north-west": say("north-west"),
}


def stop(text: Text) -> Text:
    """As a sentence."""
    return text and say("{Text}.", text=text)


def squares(count: int) -> Text:
    return say_count("{count} square", "{count} squares", count)


def dice(count: int) -> Text:
    return say_count("{count} die", "{count} dice", count)


def skulls(count: int) -> Text:
    return say_count("a skull", "{number} skulls", count, number=spelt(count))


def trap(found: Trap, form: Literal["bare", "the"] = "the") -> Text:
    return _OPEN_PIT[form] if found.sprung else found.entry.called(form)


def offset(board: Board, origin: Square, square: Square) -> Text:
    """North; or 2 south, 1 east."""
    (ax, ay), (bx, by) = board.grid.xy(origin), board.grid.xy(square)
    parts = [(ay - by, "north"), (by - ay, "south"), (bx - ax, "east"), (ax - bx, "west")]
    parts = [(count, way) for count, way in parts if count > 0]
    if all(count == 1 for count, _ in parts):
        return WAYS.get("-".join(way for _, way in parts), say("here"))
    return listed((say("{count} {way}", count=count, way=WAYS[way]) for count, way in parts), ", ")


def lasting(catalogue: Catalogue, it: Lasting) -> tuple[Text, Text, str]:
    """Its label, what it means, and its rule."""
    if status := catalogue.statuses.get(it.status):
        return status.noun(), catalogue.text(status), status.rule or "HQ-PACK-4"
    if it == SHOCK:
        meaning = say("1 attack die, 1 die fewer to defend, and no spells, until Mind is regained.")
        return say("In shock"), meaning, "HQ-X-8"
    if it.until == LET_GO:
        return say("Held"), worded(it, say("this figure"), catalogue), "HQ-X-15"
    if it.trait in _WAITING and not it.until:
        return *_WAITING[it.trait], "HQ-X-14"
    source = catalogue.abilities.get(it.source)
    label = source.noun() if source else STATS.get(it.stat) or capital(TRAITS[it.trait])
    return label, worded(it, say("this figure"), catalogue), "HQ-PACK-4"


def is_bane(catalogue: Catalogue, it: Lasting) -> bool:
    effect = catalogue.effect_of(it)
    if it.status and catalogue.statuses[it.status].shape:
        return False
    is_weakening = any(effect.stat(stat, 3) < 3 for stat in STATS)
    harms = any(each.harms for held in effect.listeners.values() for each in held)
    return is_weakening or harms or bool(effect.traits & HARMFUL_TRAITS)


def badge(catalogue: Catalogue, it: Lasting) -> str:
    status = catalogue.statuses.get(it.status)
    art = status.art if status and not status.shape else ""  # a shape's is the portrait
    art = art or ("badge-held" if it.until == LET_GO else _BADGES.get(it.trait, ""))
    return art or ("badge-bane" if is_bane(catalogue, it) else "badge-boon")


def badges(catalogue: Catalogue, figure: Figure) -> tuple[str, ...]:
    worn = dict.fromkeys(badge(catalogue, each) for each in figure.lastings)
    return (*worn, "badge-thief") if isinstance(figure, Monster) and figure.has_stolen else (*worn,)


def portrait(figure: Figure) -> str:
    catalogue = catalogue_at(figure.catalogue_key)
    if figure.lastings and (shape := figure.loadout.shape) and shape.art:
        return shape.art
    if isinstance(figure, Monster):
        return catalogue.monsters[figure.breed or figure.kind].art or "master"
    assert isinstance(figure, Hero)
    if figure.former:
        return catalogue.monsters[figure.former].art or "ally"
    if figure.is_captive and not figure.hired:
        return "ally" if figure.ally_attack else "captive"
    kind = catalogue.hirelings[figure.hired] if figure.hired else catalogue.heroes[figure.kind]
    return kind.art or "ally"


def item_art(item: Item) -> str:
    return item.art or "item-keepsake"


def spell_art(catalogue: Catalogue, spell: Ability) -> str:
    """Its own, or else its group's."""
    is_a_heros = catalogue.spells.get(spell.id) is spell
    groups = (
        each.art for each in catalogue.draft.values() if is_a_heros and spell.id in each.spells
    )
    return spell.art or next(groups, "") or "group-chaos"


def means(known: Known, name: str) -> Text:
    """An item, a spell or a power, by its id. A quest's own thing is named if a hero holds it."""
    held, shared = {i.id: i for hero in known.heroes for i in hero.items}, known.catalogue.shared
    card = (
        held.get(name)
        or shared.items.get(name)
        or shared.spells.get(name)
        or shared.abilities.get(name)
    )
    return (
        card.noun() if card else written(name.replace("-", " ").capitalize()) or say("Bare hands")
    )


def weapon(item: Item) -> Text:
    return item.noun() if item.id else say("Bare hands")


def way_out(known: Known) -> Text:
    is_stairs = any(p.entry.role == "stairs" and p.footprint & known.exit for p in known.pieces)
    return say("the stairs") if is_stairs else say("the way out")
