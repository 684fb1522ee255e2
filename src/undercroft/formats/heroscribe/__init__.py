"""Private: HeroScribe's quest files. They hold pieces and prose, and leave the rest to a reader."""

from undercroft.core.problems import Problem
from undercroft.formats import prose
from undercroft.formats.heroscribe import doors, monsters, notes, pieces, ways
from undercroft.formats.heroscribe.document import parse
from undercroft.formats.report import Report
from undercroft.games.heroquest.quest.checks.limits import MAX_NAME
from undercroft.games.heroquest.quest.schema import VERSION, Quest


def read(text: str, fallback_name: str) -> tuple[Quest, list[Problem]]:
    """A quest in which the checker finds no error, and what was changed to make it so."""
    report = Report()
    document = parse(text, report)
    icons = document.icons
    name = prose.one_line(document.name) or prose.one_line(fallback_name) or "Untitled quest"
    quest = Quest(
        version=VERSION,
        game="heroquest",
        name=name[:MAX_NAME],
        story=prose.fitted(document.speech, "speech", report),
        map=pieces.drawn(document.dark),
    )
    script = notes.sort(document.notes, icons)
    quest = pieces.place(quest, icons, report)
    quest, gates = doors.place(quest, icons, report)
    quest = pieces.turn(quest)
    quest = pieces.set_traps(quest, icons, report)
    quest = monsters.place(quest, icons, script.wandering, report)
    quest = notes.place(quest, icons, script, report)
    quest = ways.place(quest, icons, gates, report)
    pieces.report_the_rest(icons, report)
    return quest, report.warnings()
