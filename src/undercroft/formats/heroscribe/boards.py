"""Several boards, and the bridges between them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.formats.heroscribe import pieces, ways
from undercroft.formats.heroscribe.document import Bridge, Sheet
from undercroft.formats.heroscribe.doors import Gate
from undercroft.formats.maps import furniture
from undercroft.formats.maps.icons import Icon
from undercroft.formats.printed import BOARD
from undercroft.formats.report import LOST, Report
from undercroft.games.heroquest.scenario import layout
from undercroft.games.heroquest.scenario.checks.limits import MAX_ENTRIES_OF
from undercroft.games.heroquest.scenario.checks.reachability import Reachability
from undercroft.games.heroquest.scenario.schema import XY, FurtherBoard, Landing, Passage, Quest
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.space.grid import Mask, squares_in, union

_JOINED = "The file has no bridge to one of its boards, so a passage leads there."


class ReadBoard(NamedTuple):
    quest: Quest  # of this board alone
    sheet: Sheet
    gates: list[Gate]
    report: Report
    marks: list[Icon]  # that are still to be shown
    lone: list[Icon]  # trapdoors and the like, with no other end on this board


def joined(
    drafts: dict[int, ReadBoard], bridges: list[Bridge], report: Report
) -> tuple[list[ReadBoard], tuple[Passage, ...]]:
    """The board with the way in, then the others, each with a way to it."""
    floors = {number: Survey(draft.quest).floor for number, draft in drafts.items()}
    first = max(drafts, key=lambda n: _claim(_without_gates(drafts[n], _landings(bridges, n))))
    others = [number for number in drafts if number != first and floors[number]]
    order = [first, *others[: MAX_ENTRIES_OF["boards"]]]
    sound: list[Bridge] = []

    def lay(bridge: Bridge) -> bool:
        (a, _), (b, _) = bridge.ends
        if a == b or not {a, b} <= {*order} or len(sound) == MAX_ENTRIES_OF["passages"]:
            return False
        near, far = (
            furniture.nearest(drafts[n].quest, BOARD.mask(at), floors[n] & ~_landings(sound, n))
            for n, at in bridge.ends
        )
        if near and far:
            ends = (a, BOARD.points(near)[0]), (b, BOARD.points(far)[0])
            sound.append(Bridge(ends, bridge.where))
        return bool(near and far)

    for bridge in {frozenset(it.ends): it for it in (*bridges, *_tunnels(drafts))}.values():
        if not lay(bridge):
            report.warn(bridge.where, LOST)
    for before, number in pairwise(order):
        if number not in _reached(first, sound):
            ends = _way_on(drafts[before], _landings(sound, before)), _way_in(drafts[number])
            where = drafts[number].sheet.where
            if lay(Bridge(((before, ends[0]), (number, ends[1])), where)):
                report.warn(where, _JOINED)
    order = [number for number in order if number in _reached(first, sound)]
    for number, draft in drafts.items():
        if number in order:
            report.take(draft.report)
        else:
            report.warn(draft.sheet.where, LOST)
    passages = []
    for bridge in sound:
        if all(number in order for number, _ in bridge.ends):
            near, far = (Landing(board=order.index(n) + 1, at=at) for n, at in bridge.ends)
            passages.append(Passage(a=near, b=far))
    return [_without_gates(drafts[n], _landings(sound, n)) for n in order], tuple(passages)


def _without_gates(draft: ReadBoard, landings: Mask) -> ReadBoard:
    return draft._replace(gates=[it for it in draft.gates if not BOARD.mask(it.at) & landings])


def _landings(bridges: list[Bridge], board: int) -> Mask:
    return BOARD.mask(*(at for bridge in bridges for n, at in bridge.ends if n == board))


def _reached(first: int, bridges: list[Bridge]) -> list[int]:
    found = [first]
    for number in found:
        for (a, _), (b, _) in (bridge.ends for bridge in bridges):
            found += {a, b} - {*found} if number in (a, b) else ()
    return found


def _tunnels(drafts: dict[int, ReadBoard]) -> Iterator[Bridge]:
    lone = [(number, icon) for number, draft in drafts.items() for icon in draft.lone]
    for way in dict.fromkeys(icon.meaning.way for _, icon in lone):
        match [(number, icon) for number, icon in lone if icon.meaning.way == way]:
            case [(a, near), (b, far)] if a != b:
                yield Bridge(((a, near.at), (b, far.at)), near.where)


def _way_in(draft: ReadBoard) -> XY:
    """What is drawn as one, or else a corner of the largest part of the board."""
    survey = Survey(draft.quest)
    drawn = (
        BOARD.mask(*(gate.at for gate in draft.gates if gate.way == "in")),
        BOARD.mask(*(icon.at for icon in draft.sheet.icons if icon.meaning.hero)),
        *pieces.stairs(draft.quest.pieces),
        BOARD.mask(*(gate.at for gate in draft.gates if gate.way == "both")),
    )
    if found := next((each & survey.floor for each in drawn if each & survey.floor), 0):
        return BOARD.points(found)[0]
    parts = {survey.reach(1 << square) for square in squares_in(survey.floor)}
    doors = BOARD.mask(*(door.a for door in draft.quest.doors))
    part = max(parts, key=lambda each: ((each & doors).bit_count(), each.bit_count(), each))
    return BOARD.points(part & survey.free or part)[0]


def _way_on(draft: ReadBoard, landings: Mask) -> XY:
    """The furthest way out from where the heroes arrive, or else the furthest square."""
    survey = Survey(draft.quest)
    arrival = landings or BOARD.mask(_way_in(draft))
    rings = [arrival, *survey.edges.rings(arrival, survey.floor)][::-1]
    wanted = _ways_out(draft, arrival), survey.free, survey.floor
    return BOARD.points(next(ring & each for each in wanted for ring in rings if ring & each))[0]


def _claim(draft: ReadBoard) -> int:
    """To be where the heroes start. Stairs may as well be the way out."""
    has_hero = any(icon.meaning.hero for icon in draft.sheet.icons)
    if has_hero or any(gate.way == "in" for gate in draft.gates):
        return 2
    return bool(pieces.stairs(draft.quest.pieces))


def bound(drafts: list[ReadBoard], passages: tuple[Passage, ...], report: Report) -> Quest:
    """As one quest, with its starts and its ways out."""
    first, *others = drafts
    quest = ways.place(first.quest, first.sheet.icons, first.gates, report)
    if not others:
        return quest
    keys = [key for key in FurtherBoard.__struct_fields__ if key != "name"]
    boards = tuple(
        FurtherBoard(**{key: getattr(each.quest, key) for key in keys}) for each in others
    )
    if quest.plan:  # else those that have none would follow it
        boards = tuple(it if it.plan else replace(it, board_id=BOARD.id) for it in boards)
    quest = replace(quest, boards=boards, passages=passages)
    outlooks = [Reachability(quest, BOARD.mask(*start.squares)) for start in quest.starts]
    exits = [
        _ways_out(draft, BOARD.mask(*(at for at, _ in layout.landings(quest, index + 1))))
        & union(each.grounds[index].reach for each in outlooks)
        for index, draft in enumerate(drafts)
    ]
    if not any(exits):
        return replace(quest, exit=())
    for each in outlooks:
        if not any(out & ground.reach for out, ground in zip(exits, each.grounds, strict=True)):
            exits[0] |= each.start
    boards = tuple(
        replace(b, exit=BOARD.points(out)) for b, out in zip(boards, exits[1:], strict=True)
    )
    return replace(quest, exit=BOARD.points(exits[0]), boards=boards)


def _ways_out(draft: ReadBoard, ways_in: Mask) -> Mask:
    stairs = union(each for each in pieces.stairs(draft.quest.pieces) if not each & ways_in)
    gates = BOARD.mask(*(gate.at for gate in draft.gates if gate.way != "in"))
    return (stairs | gates) & ~ways_in & Survey(draft.quest).floor
