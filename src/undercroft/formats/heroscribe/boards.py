"""Several boards, and the bridges between them."""

from typing import NamedTuple

from msgspec.structs import replace

from undercroft.formats.heroscribe import pieces, ways
from undercroft.formats.heroscribe.document import Bridge, Sheet
from undercroft.formats.heroscribe.doors import Gate
from undercroft.formats.printed import BASE, BOARD
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.checks.limits import MAX_ENTRIES_OF
from undercroft.games.heroquest.scenario.checks.reachability import Reachability
from undercroft.games.heroquest.scenario.schema import XY, FurtherBoard, Landing, Passage, Quest
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.space.grid import Mask, union


class ReadBoard(NamedTuple):
    quest: Quest  # of this board alone
    sheet: Sheet
    gates: list[Gate]
    report: Report


def joined(
    drafts: dict[int, ReadBoard], bridges: list[Bridge], report: Report
) -> tuple[list[ReadBoard], tuple[Passage, ...]]:
    """The board with the way in, then those that its bridges lead to."""
    surveys = {number: Survey(draft.quest) for number, draft in drafts.items()}
    taken: set[tuple[int, XY]] = set()
    sound: list[Bridge] = []
    for bridge in bridges:
        fits = all(n in surveys and surveys[n].floor & BOARD.mask(at) for n, at in bridge.ends)
        is_new = not taken & {*bridge.ends} and len(sound) < MAX_ENTRIES_OF["passages"]
        if fits and is_new and bridge.ends[0][0] != bridge.ends[1][0]:
            sound.append(bridge)
            taken |= {*bridge.ends}
        else:
            report.warn(bridge.where, "A bridge between boards cannot be crossed, and is left out.")
    drafts = {
        n: draft._replace(gates=[gate for gate in draft.gates if (n, gate.at) not in taken])
        for n, draft in drafts.items()
    }
    first = max(drafts, key=lambda number: _claim(drafts[number]))
    found = [first]
    for number in found:
        for (a, _), (b, _) in (bridge.ends for bridge in sound):
            if number in (a, b) and len(found) <= MAX_ENTRIES_OF["boards"]:
                found += {a, b} - {*found}
    order = [first, *sorted(found[1:])]
    for number, draft in drafts.items():
        if number in order:
            report.take(draft.report)
        else:
            report.warn(draft.sheet.where, "Of several boards, one is out of reach, and left out.")
    passages = []
    for bridge in sound:
        if all(number in order for number, _ in bridge.ends):
            near, far = (Landing(board=order.index(n) + 1, at=at) for n, at in bridge.ends)
            passages.append(Passage(a=near, b=far))
    return [drafts[number] for number in order], tuple(passages)


def _claim(draft: ReadBoard) -> int:
    """To be where the heroes start. Stairs may as well be the way out."""
    ids = {icon.id for icon in draft.sheet.icons}
    if ids & {*BASE.heroes} or any(gate.way == "in" for gate in draft.gates):
        return 2
    return "stairway" in ids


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
    quest = replace(quest, boards=boards, passages=passages)
    outlooks = [Reachability(quest, BOARD.mask(*start.squares)) for start in quest.starts]
    exits = [
        _ways_out(draft) & union(each.grounds[index].reach for each in outlooks)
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


def _ways_out(draft: ReadBoard) -> Mask:
    stairs = union(pieces.stairs(draft.quest.pieces))
    gates = BOARD.mask(*(gate.at for gate in draft.gates if gate.way != "in"))
    return (stairs | gates) & Survey(draft.quest).floor
