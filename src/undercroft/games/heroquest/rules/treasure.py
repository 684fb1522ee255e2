"""Finding treasure, and picking things up (HQ-LOOT-1, HQ-LOOT-6 to HQ-LOOT-8, HQ-END-3)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import PickUp
from undercroft.games.heroquest.rules import figures, furniture, sight
from undercroft.games.heroquest.state import Hero, Known, Pile, Treasure
from undercroft.space.grid import Mask


def taken_from(known: Known, pile: Pile) -> Mask:
    """Where a hero stands to pick it up."""
    if piece := furniture.at(known, pile.at):
        return piece.approach
    near = 1 << pile.at | known.edges.beside(1 << pile.at)
    return near | sight.surroundings(known, pile.at) if pile.goods_of else near


def discover(known: Known, table: Table, searcher: Hero, treasure: Treasure) -> None:
    pile = treasure.pile
    if treasure.text:
        table.tell("HQ-LOOT-5", ev.Told(treasure.text))
    piece = furniture.at(known, pile.at) if treasure.placed else None
    is_empty = not pile.gold and not pile.items
    is_at_hand = (
        not treasure.placed
        or "remote_treasure" in known.options
        or taken_from(known, pile) >> searcher.at & 1
    )
    if not is_empty and not is_at_hand:
        pile.id = known.number()
        known.piles.append(pile)
    table.tell("HQ-LOOT-5", ev.Found(pile.gold, tuple(pile.items), piece.kind if piece else ""))
    if not is_empty and is_at_hand:
        _pocket(table, searcher, pile)


def _pile(known: Known, action: PickUp) -> Pile | None:
    return next((pile for pile in known.piles if pile.id == action.pile), None)


def pick_up_refusal(known: Known, hero: Hero, action: PickUp) -> Refusal | None:
    if not (pile := _pile(known, action)):
        return Refusal("HQ-LOOT-8", say("Nothing lies there."))
    if not taken_from(known, pile) >> hero.at & 1:
        if pile.goods_of:
            return Refusal("HQ-END-3", say("He must be in the same room or corridor."))
        piece = furniture.at(known, pile.at)
        if piece and piece.entry.role == "chest":
            return Refusal("HQ-LOOT-6", say("He must stand in front of the chest."))
        return Refusal("HQ-LOOT-7", say("He must stand next to the treasure."))
    monsters = known.monster_squares
    if not pile.goods_of and all(area & monsters for area in sight.areas(known, pile.at).values()):
        return Refusal("HQ-LOOT-1", say("Treasure cannot be taken while a monster is here."))
    return None


def pick_up(known: Known, table: Table, hero: Hero, action: PickUp) -> None:
    pile = _pile(known, action)
    assert pile
    known.piles.remove(pile)
    _pocket(table, hero, pile)


def _pocket(table: Table, hero: Hero, pile: Pile) -> None:
    figures.receive(hero, pile.gold, pile.items)
    table.tell(
        "HQ-END-3" if pile.goods_of else "HQ-LOOT-8",
        ev.Took(hero.who, pile.gold, tuple(pile.items)),
    )
