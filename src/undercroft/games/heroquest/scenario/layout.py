"""What a quest leaves implied: its boards, its rock, its starts and its items."""

from collections.abc import Iterable

from msgspec.structs import replace

from undercroft.games.heroquest.board import GRID
from undercroft.games.heroquest.catalogue import ITEMS, Item
from undercroft.games.heroquest.scenario.schema import (
    XY,
    Board,
    Door,
    Landing,
    Quest,
    Start,
    Stats,
    Thing,
)
from undercroft.space.grid import Mask, mask_of

ROCK = "#"
_POWERS = ("attack", "diagonal", "ranged", "throwable", "defend", "slot", "body", "mind", "heals")


def boards(quest: Quest) -> tuple[Quest, ...]:
    """Each as a quest of one board, in order, to draw or to survey.

    A further board has its own name, and starts where its passages come out. A goal with a place
    goes with its board, and any other with the first, though its target may be on another.
    """
    if not quest.boards:
        return (quest,)
    found = []
    for number, board in enumerate((None, *quest.boards), 1):
        goals = (g for g in quest.goals if (g.board if g.at or g.area else 1) == number)
        one = replace(
            quest, goals=tuple(replace(g, board=1) for g in goals), boards=(), passages=()
        )
        if board:
            own = {key: getattr(board, key) for key in Board.__struct_fields__}
            ways_in = tuple(Start(squares=(at,)) for at, _ in landings(quest, number))
            one = replace(one, **own | {"name": board_name(quest, number)}, starts=ways_in)
        found.append(one)
    return tuple(found)


def board_name(quest: Quest, number: int) -> str:
    return (number > 1 and quest.boards[number - 2].name) or f"Board {number}"


def landings(quest: Quest, number: int) -> list[tuple[XY, Landing]]:
    """The squares of that board where a passage starts, each with its other end."""
    ends = (pair for each in quest.passages for pair in ((each.a, each.b), (each.b, each.a)))
    return [(near.at, far) for near, far in ends if near.board == number]


def rock(text: str) -> Mask:
    """From a board's `map`."""
    return mask_of(
        GRID.square(x, y)
        for y, row in enumerate(text.split())
        for x, symbol in enumerate(row)
        if symbol == ROCK and GRID.holds(x, y)
    )


def starts(quest: Quest) -> tuple[Start, ...]:
    return quest.starts or tuple(
        Start(squares=tuple((x + dx, y + dy) for dy in (0, 1) for dx in (0, 1)))
        for x, y in (piece.at for piece in quest.pieces if piece.kind == "stairs")
    )


def keys(quest: Quest) -> set[str]:
    """The ids of the items that open its doors."""
    doors = (*quest.doors, *(door for board in quest.boards for door in board.doors))
    return {door.key for door in doors}


def items(quest: Quest) -> dict[str, Item]:
    """The printed items and the quest's own, by id, with keys and those to be fetched marked."""
    found, door_keys = dict(ITEMS), keys(quest)
    for thing in quest.things:
        is_plain = not (thing.like or any(getattr(thing, power) for power in _POWERS))
        found[thing.id] = replace(_item(thing), key=is_plain and thing.id in door_keys)
    for goal in quest.goals:
        if goal.kind == "fetch" and goal.target in found:
            found[goal.target] = replace(found[goal.target], goal=True)
    return found


def _item(thing: Thing) -> Item:
    like = ITEMS.get(thing.like, Item(id="", name=""))
    changes = {key: value for key in _POWERS if (value := getattr(thing, key)) is not None}
    item = replace(like, id=thing.id, name=thing.name, text=thing.text or like.text, **changes)
    slot = item.slot or ("cloak" if item.defend else None)
    heal_dice = 0 if thing.heals else item.heal_dice
    potion = item.potion or bool(item.heals)
    return replace(item, price=0, slot=slot, potion=potion, heal_dice=heal_dice)


def doors_at(quest: Quest, squares: Iterable[XY]) -> list[Door]:
    """As in play: those with both sides among the squares or, if there is none, with either."""
    given = set(squares)
    whole = [door for door in quest.doors if {door.a, door.b} <= given]
    return whole or [door for door in quest.doors if {door.a, door.b} & given]


def wanderer(quest: Quest) -> Stats:
    return Stats(kind=quest.wandering) if isinstance(quest.wandering, str) else quest.wandering
