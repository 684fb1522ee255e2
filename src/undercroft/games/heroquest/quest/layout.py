"""What a quest leaves implied: its rock, its starts and its items."""

from msgspec.structs import replace

from undercroft.games.heroquest.board import GRID
from undercroft.games.heroquest.catalogue import ITEMS, Item
from undercroft.games.heroquest.quest.schema import Quest, Start
from undercroft.space.grid import Mask, mask_of

ROCK = "#"


def rows(quest: Quest) -> list[str]:
    """The map's lines, without the blank ones and the indentation."""
    return [line.strip() for line in quest.map.splitlines() if line.strip()]


def rock(quest: Quest) -> Mask:
    return mask_of(
        GRID.square(x, y)
        for y, row in enumerate(rows(quest))
        for x, symbol in enumerate(row)
        if symbol == ROCK and GRID.holds(x, y)
    )


def starts(quest: Quest) -> tuple[Start, ...]:
    return quest.starts or tuple(
        Start(squares=tuple((x + dx, y + dy) for dy in (0, 1) for dx in (0, 1)))
        for x, y in (piece.at for piece in quest.pieces if piece.kind == "stairs")
    )


def items(quest: Quest) -> dict[str, Item]:
    """The printed items and the quest's own, by id, with those to be fetched marked."""
    found = dict(ITEMS)
    for thing in quest.things:
        like = ITEMS.get(thing.like, Item(id="", name=""))
        found[thing.id] = replace(
            like, id=thing.id, name=thing.name, text=thing.text or like.text, price=0
        )
    for goal in quest.goals:
        if goal.kind == "fetch" and goal.target in found:
            found[goal.target] = replace(found[goal.target], goal=True)
    return found
