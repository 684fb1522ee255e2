"""Private: HeroScribe's quest files. They hold pieces and prose, and leave the rest to a reader."""

from msgspec.structs import replace

from undercroft.core.files.problems import Problem
from undercroft.formats import notes, prose, quest_text
from undercroft.formats.heroscribe import boards, doors, headings, pieces, tunnels
from undercroft.formats.heroscribe.document import Document, parse
from undercroft.formats.heroscribe.monsters import Bestiary
from undercroft.formats.printed import BOARD
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario import layout
from undercroft.games.heroquest.scenario.checks.reachability import Reachability
from undercroft.games.heroquest.scenario.schema import VERSION, Quest, Stats


def read(text: str, fallback_name: str) -> tuple[Quest, list[Problem]]:
    """A quest in which the checker finds no error, and what was changed to make it so."""
    report = Report()
    document = parse(text, report)
    name = quest_text.title(document.name, fallback_name)
    story = quest_text.fitted(document.speech, "speech", report)
    blank = Quest(version=VERSION, game="heroquest", name=name, story=story)
    rest = Report()
    quest = _built(blank, document, rest, keys=True)
    if not _has_its_keys(quest):
        rest = Report()
        quest = _built(blank, document, rest, keys=False)
    rules = headings.sort(document.notes, _letters(document))[0].general
    quest = notes.settle(quest, [story, *(prose.plain(each.text) for each in rules)])
    return quest, [*rest.warnings(), *report.warnings()]


def _letters(document: Document) -> set[str]:
    return {icon.letter for sheet in document.sheets for icon in sheet.icons}


def _built(blank: Quest, document: Document, report: Report, keys: bool) -> Quest:
    script, wandering = headings.sort(document.notes, _letters(document))
    bestiary = Bestiary(notes.profiled(script))
    drafts, bridged = {}, {number for bridge in document.bridges for number, _ in bridge.ends}
    for number, sheet in enumerate(document.sheets):
        if sheet.icons or number in bridged or not any(each.icons for each in document.sheets):
            icons, own = sheet.icons, Report()
            board = pieces.place(replace(blank, map=BOARD.drawn(sheet.dark)), icons, own)
            board, gates = doors.place(board, icons, own)
            board = pieces.set_traps(pieces.turn(board), icons, own)
            board = bestiary.place(board, icons, own)
            board, rest = tunnels.place(board, icons, script, own)
            pieces.report_the_rest([each for each in rest if not bestiary.has(each.id)], own)
            drafts[number] = boards.ReadBoard(board, sheet, gates, own)
    chosen, passages = boards.joined(drafts, document.bridges, report)
    kind = bestiary.wandering(wandering, report)
    stats = Stats(kind=kind, **document.wanderer) if document.wanderer else kind
    first = replace(chosen[0].quest, wandering=stats, breeds=tuple(bestiary.breeds.values()))
    marks = [
        [notes.Mark(icon.letter, icon.at, icon.where) for icon in draft.sheet.icons if icon.letter]
        for draft in chosen
    ]
    noted = notes.place([first, *(each.quest for each in chosen[1:])], marks, script, report, keys)
    bestiary.confess(noted[0].breeds, report)
    drafted = [draft._replace(quest=quest) for draft, quest in zip(chosen, noted, strict=True)]
    return boards.bound(drafted, passages, report)


def _has_its_keys(quest: Quest) -> bool:
    """Else a lock was misread, or the way round it is in a note that is left as text."""
    keys = {door.key for board in layout.boards(quest) for door in board.doors if door.key}
    return not keys or all(
        keys <= Reachability(quest, BOARD.mask(*start.squares)).found for start in quest.starts
    )
