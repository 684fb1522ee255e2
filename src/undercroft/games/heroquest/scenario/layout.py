"""What a quest leaves implied: its boards, its starts and its wandering monster."""

from collections.abc import Iterable
from itertools import cycle, islice

from msgspec.structs import replace

from undercroft.core.screen.message import Text, say, written
from undercroft.games.heroquest.scenario import content, plans
from undercroft.games.heroquest.scenario.schema import (
    XY,
    Door,
    FurtherBoard,
    Landing,
    Quest,
    Start,
    Stats,
    Trigger,
)
from undercroft.games.heroquest.scenario.survey import size
from undercroft.space.grid import Mask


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
            own = {key: getattr(board, key) for key in FurtherBoard.__struct_fields__}
            ways_in = tuple(Start(squares=(at,)) for at, _ in landings(quest, number))
            one = replace(one, **own | {"name": str(board_name(quest, number))}, starts=ways_in)
        found.append(_on_the_same_grid(quest, one, board or quest))
    return tuple(found)


def _on_the_same_grid(quest: Quest, one: Quest, table: Quest | FurtherBoard) -> Quest:
    chosen, grid = plans.choosing(quest, table), quest.board.grid
    one = replace(one, board_id=chosen.board_id, plan=chosen.plan, size=chosen.size)
    if plans.printed(packs := content.packs_of(quest), one).grid == grid:
        return one
    is_usual = not (one.board_id or one.plan or one.size)
    board_id = packs.board.id if is_usual else one.board_id
    return replace(one, board_id=board_id, size=(grid.width, grid.height))


def board_name(quest: Quest, number: int) -> Text:
    given = quest.boards[number - 2].name if number > 1 else ""
    return written(given) or say("Board {number}", number=number)


def landings(quest: Quest, number: int) -> list[tuple[XY, Landing]]:
    """The squares of that board where a passage starts, each with its other end."""
    ends = (pair for each in quest.passages for pair in ((each.a, each.b), (each.b, each.a)))
    return [(near.at, far) for near, far in ends if near.board == number]


def triggers(quest: Quest) -> list[Trigger]:
    """Of every board."""
    return [*quest.triggers, *(each for board in quest.boards for each in board.triggers)]


def starts(quest: Quest) -> tuple[Start, ...]:
    return quest.starts or tuple(
        Start(squares=tuple((x + dx, y + dy) for dy in range(depth) for dx in range(width)))
        for piece in quest.pieces
        if (kind := quest.catalogue.furniture.get(piece.kind)) and kind.role == "stairs"
        for (x, y), (width, depth) in [(piece.at, size(quest.catalogue, piece))]
    )


def posts(quest: Quest, entrance: Mask, heroes: int) -> list[Mask]:
    """Where each hero is put. Of a start that is apart, the squares go round (HQ-X-10)."""
    for start in quest.starts:
        if start.apart and quest.board.mask(*start.squares) == entrance:
            return [quest.board.mask(at) for at in islice(cycle(start.squares), heroes)]
    return [entrance] * heroes


def doors_at(quest: Quest, squares: Iterable[XY]) -> list[Door]:
    """As in play: those with both sides among the squares or, if there is none, with either."""
    given = set(squares)
    whole = [door for door in quest.doors if {door.a, door.b} <= given]
    return whole or [door for door in quest.doors if {door.a, door.b} & given]


def wanderer(quest: Quest) -> Stats:
    return Stats(kind=quest.wandering) if isinstance(quest.wandering, str) else quest.wandering
