"""Private: HeroScribe's quest files. They hold pieces and prose, and leave the rest to a reader."""

from msgspec.structs import replace

from undercroft.core.files.problems import Problem
from undercroft.formats import links, notes, quest_text
from undercroft.formats.heroscribe import boards, doors, headings, pieces
from undercroft.formats.heroscribe.document import Document, Sheet, parse
from undercroft.formats.heroscribe.monsters import Bestiary
from undercroft.formats.maps import figures, floors, furniture, kinds, traps, tunnels
from undercroft.formats.notes import locks
from undercroft.formats.parsing import effort
from undercroft.formats.printed import BOARD
from undercroft.formats.report import Report
from undercroft.games.heroquest.board import CORRIDOR
from undercroft.games.heroquest.scenario.schema import VERSION, Quest, Stats

_OPEN_FLOOR = "The file does not hold its board's walls, so only its rock and doors part the floor."


@effort.bounded
def read(text: str, fallback_name: str) -> tuple[Quest, list[Problem]]:
    """A quest in which the checker finds no error, and what was changed to make it so."""
    report = Report()
    document = parse(text, report)
    name = quest_text.title(document.name, fallback_name)
    story = quest_text.fitted(document.speech, "speech", report)
    blank = Quest(version=VERSION, game="heroquest", name=name, story=story)
    rest = Report()
    quest = _built(blank, document, rest, keys=True)
    if not locks.are_sound(quest):
        rest = Report()
        quest = _built(blank, document, rest, keys=False)
    return notes.settle(quest), [*rest.warnings(), *report.warnings()]


def _letters(document: Document) -> set[str]:
    return {icon.letter for sheet in document.sheets for icon in sheet.icons}


def _built(blank: Quest, document: Document, report: Report, keys: bool) -> Quest:
    script, wandering = headings.sort(document.notes, _letters(document))
    bestiary = Bestiary(notes.profiled(script))
    drafts, bridged = {}, {number for bridge in document.bridges for number, _ in bridge.ends}
    for number, sheet in enumerate(document.sheets):
        if sheet.icons or number in bridged or not any(each.icons for each in document.sheets):
            drafts[number] = _board(blank, sheet, script, bestiary)
    chosen, passages = boards.joined(drafts, document.bridges, report)
    kind = bestiary.wandering(wandering, report)
    stats = Stats(kind=kind, **document.wanderer) if document.wanderer else kind
    labels = [each for draft in chosen for each in draft.quest.terrain_kinds]
    first = replace(chosen[0].quest, wandering=stats, breeds=tuple(bestiary.breeds.values()))
    first = kinds.adding(first, labels)
    marks = [
        [notes.Mark(icon.letter, icon.at, icon.where) for icon in draft.sheet.icons if icon.letter]
        for draft in chosen
    ]
    noted = notes.place(
        [first, *(replace(each.quest, breeds=first.breeds) for each in chosen[1:])],
        marks,
        script,
        report,
        keys,
    )
    noted[0] = notes.with_wandering(noted[0], wandering.text if wandering else "")
    drafted = [
        draft._replace(quest=floors.marks(quest, draft.marks, report))
        for draft, quest in zip(chosen, noted, strict=True)
    ]
    quest = figures.settled(boards.bound(drafted, passages, report), bestiary, report)
    return floors.passable(kinds.without_unused(quest), report)


def _board(
    blank: Quest, sheet: Sheet, script: notes.Script, bestiary: Bestiary
) -> boards.ReadBoard:
    icons, report = [bestiary.recognised(icon) for icon in sheet.icons], Report()
    quest = kinds.with_ours(_on_its_board(blank, sheet, report))
    quest = pieces.place(replace(quest, map=quest.board.drawn(sheet.dark)), icons, report)
    quest, gates, marks = doors.place(quest, icons)
    quest = traps.place(furniture.turn(quest), icons, report)
    quest, lone = tunnels.place(bestiary.place(quest, icons, report), icons, report)
    quest = floors.place(traps.with_rifts(quest, icons), icons, report)
    quest, numbers = tunnels.by_numbers(quest, icons, report)
    told = (letter for letter, note in script.lettered.items() if links.WAY.search(note.text))
    quest = tunnels.by_letters(quest, icons, told)
    marks += (
        icon
        for icon in icons
        if icon.meaning.arrow or (icon.meaning.block and not BOARD.grid.box(*icon.at, *icon.size))
    )
    return boards.ReadBoard(quest, sheet, gates, report, [*marks, *numbers], lone)


def _on_its_board(blank: Quest, sheet: Sheet, report: Report) -> Quest:
    """Another board is taken for the printed one if its doors fit that. Else it is open floor."""
    sides = doors.in_walls(blank, sheet.icons)
    if sheet.is_printed or 4 * sum(BOARD.has_wall(*each) for each in sides) > 3 * len(sides):
        return blank
    report.warn(sheet.where, _OPEN_FLOOR)
    return replace(blank, plan=f"{CORRIDOR * BOARD.grid.width}\n" * BOARD.grid.height)
