"""A quest as HeroScribe's XML: the map as pieces, and all else as notes in prose."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree as Tree

from undercroft.core.files.problems import BadInput
from undercroft.core.screen.chart import Remark, lettered
from undercroft.formats.heroscribe import drawing, wanderer
from undercroft.formats.heroscribe.document import ROTATIONS
from undercroft.formats.printed import BOARD, GATEWAY
from undercroft.games.heroquest.board import Facing
from undercroft.games.heroquest.kinds import piece_names
from undercroft.games.heroquest.scenario import layout, spawning
from undercroft.games.heroquest.scenario.schema import XY, Landing, Quest, Stats
from undercroft.games.heroquest.scene.briefing import briefing

LETTERS = "ABCDEFGHIJKLM"  # HeroScribe has icons for these alone

_HEAD = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<!DOCTYPE quest PUBLIC "-//org.lightless//HeroScribe Quest 1.4//EN"\n'
    '"http://lightless.org/files/xml/quest-1.4.dtd">\n'
)
_ROTATIONS = {facing: rotation for rotation, facing in ROTATIONS.items()}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write(quest: Quest) -> tuple[str, list[str]]:
    """The file, and what it cannot hold."""
    for number, board in enumerate(layout.boards(quest), 1):
        is_printed = quest.catalogue.on_board(number).board.printed == BOARD
        if not drawing.holds(board):
            other = "lays rooms or walls over it" if is_printed else "is on another"
            raise BadInput(
                "board", f"HeroScribe has only the printed board, and this quest {other}"
            )
    quest = spawning.spelt_out(quest)
    boards, told = layout.boards(quest), briefing(quest, piece_names(quest.catalogue))
    size = {"width": str(len(boards)), "height": "1"}
    root = Tree.Element("quest", {"name": quest.name, "region": "Europe", "version": "1.0"} | size)
    notes = lettered(told.remarks)
    marked = {letter: remark for letter, remark in notes.items() if letter in [*LETTERS]}
    for number, board in enumerate(boards, 1):
        element = Tree.SubElement(root, "board")
        for x, y in BOARD.points(BOARD.rock_in(board.map)):
            Tree.SubElement(element, "dark", _place((x, y)) | {"width": "1", "height": "1"})
        for name, at, facing in (*drawing.icons(board, number == 1), *_letters(marked, number)):
            Tree.SubElement(element, "object", {"id": name, **_place(at), **_turned(facing)})
    unbridged = []
    for passage in quest.passages:
        if bridge := _bridge(passage.a, passage.b) or _bridge(passage.b, passage.a):
            Tree.SubElement(root, "bridge", bridge)
        else:
            unbridged.append(f"A passage joins {_landing(passage.a)} and {_landing(passage.b)}.")
    Tree.SubElement(root, "speech").text = "\n\n".join(filter(None, [quest.story, *told.goals]))
    wandering, *general = (remark for remark in told.remarks if not remark.at)
    stats = layout.wanderer(quest)
    powers = _prose(wandering).replace("Wandering monster:", "What wanders here is", 1)
    for text in (
        *unbridged,
        *filter(None, [wanderer.note(stats)]),
        *[powers] * _has_powers(stats),
        *(_prose(remark) for remark in general),
        *(_unmarked(remark) for letter, remark in notes.items() if letter not in marked),
        *(f"{letter}   {_prose(remark)}" for letter, remark in marked.items()),
        f"Wandering Monster in this quest: {drawing.monster(quest, stats.kind)}",
    ):
        Tree.SubElement(root, "note").text = text
    Tree.indent(root, "")
    text = _NOT_XML.sub(" ", Tree.tostring(root, "unicode"))
    return f"{_HEAD}{text}\n", [*_losses(quest, len(notes) - len(marked))]


def _place(at: XY) -> dict[str, str]:
    return {"left": str(at[0] + 1), "top": str(at[1] + 1)}


def _turned(facing: Facing) -> dict[str, str]:
    return {"rotation": _ROTATIONS[facing]}


def _letters(notes: dict[str, Remark], board: int) -> Iterator[drawing.Drawn]:
    for letter, remark in notes.items():
        for x, y in remark.at if remark.board == board else ():
            yield f"Letter{letter}", (int(x), int(y)), "south"


def _bridge(near: Landing, far: Landing) -> dict[str, str] | None:
    """The boards lie in a row, so it leads from one's east rim to the next one's west."""
    if (far.board, far.at, near.at[0]) != (near.board + 1, (0, near.at[1]), BOARD.grid.width - 1):
        return None
    position = {"column": str(near.board), "row": "1", "position": str(near.at[1] + 1)}
    return position | {"orientation": "horizontal"}


def _landing(end: Landing) -> str:
    return f"board {end.board}, column {end.at[0] + 1}, row {end.at[1] + 1}"


def _prose(remark: Remark) -> str:
    return " ".join(clause.text for clause in remark.clauses)


def _unmarked(remark: Remark) -> str:
    places = ", ".join(f"column {int(x) + 1}, row {int(y) + 1}" for x, y in remark.at)
    return f"On board {remark.board}, {places}: {_prose(remark)}"


def _has_powers(stats: Stats) -> bool:
    return wanderer.unwritten(stats) != Stats(kind=stats.kind)


def _losses(quest: Quest, unmarked: int) -> Iterator[str]:
    boards = layout.boards(quest)
    monsters = [monster for board in boards for monster in board.monsters]
    doors = [door for board in boards for door in board.doors]
    as_prose = {
        "the goals": quest.goals,
        "treasure": any(board.treasure for board in boards),
        "captives": any(board.captives for board in boards),
        "triggers": any(board.triggers for board in boards),
        "monsters' names, numbers and spells": any(
            each != type(each)(kind=each.kind, at=each.at, letter=each.letter) for each in monsters
        ),
        "the wandering monster's name, numbers and spells": (
            (stats := layout.wanderer(quest)) != Stats(kind=stats.kind)
        ),
        "locked, false and hidden doors": any(
            d.key or d.locked or d.false or d.hidden for d in doors
        ),
        "the quest's own items": quest.things,
        "the reward, ending and options": quest.reward or quest.ending or quest.options,
    }
    yield from (f"{what}, except as prose" for what, there in as_prose.items() if there)
    if any(BOARD.mask(*board.exit) & ~drawing.ways(board) for board in boards):
        yield "an exit that is not on stairs or a gateway"
    if any(not drawing.gateway(b, p) for b in boards for p in b.pieces if p.kind == GATEWAY):
        yield "a gateway that faces neither rock nor the rim"
    if any(not (_bridge(each.a, each.b) or _bridge(each.b, each.a)) for each in quest.passages):
        yield "passages but from one board's east rim to the next one's west, except as prose"
    if any(_bridge(each.a, each.b) or _bridge(each.b, each.a) for each in quest.passages):
        yield "bridges between boards, if it is for HeroScribe Enhanced, which refuses such a file"
    if any(
        not drawing.piece_icon(it.kind) for b in boards for it in b.pieces if it.kind != GATEWAY
    ):
        yield "a pack's furniture"
    if any(not drawing.has_icon(b, patch) for b in boards for patch in b.terrain):
        yield "terrain that has no icon"
    if any(":" in each.kind for each in (*monsters, stats, *quest.breeds)):
        yield "a pack's monsters, which are drawn as printed ones"
    if unmarked:
        yield f"letters past {LETTERS[-1]}: those notes give their squares in words"
    if quest.difficulty or quest.next or quest.needs:
        yield "the difficulty, the next quest and the artifacts that it needs"
    if quest.branches or quest.remembers or quest.shop or quest.party:
        yield "its branches, remembered flags, shop and suggested party"
    if any(start.apart for start in quest.starts):
        yield "that the heroes start apart"
