"""Small HeroScribe files, written as its editor would."""

from undercroft.formats import heroscribe
from undercroft.games.heroquest.scenario import checker, reader, writer


def icon(name, left, top, rotation=None):
    turned = f' rotation="{rotation}"' if rotation else ""
    return f'<object id="{name}" left="{left}" top="{top}"{turned}/>'


def dark(left, top, width=1, height=1):
    return f'<dark left="{left}" top="{top}" width="{width}" height="{height}"/>'


STAIRS = icon("Stairway", 2, 2)


def drawn(*board, notes=(), speech="Go down.", name="The Cellar"):
    """The board's first element is on line 3."""
    lines = [f'<quest name="{name}">', "<board>", *board, "</board>", f"<speech>{speech}</speech>"]
    return "\n".join([*lines, *(f"<note>{note}</note>" for note in notes), "</quest>", ""])


def read_soundly(text):
    """Every import must pass the checker, and come back whole from our own format."""
    quest, warnings = heroscribe.read(text, "untitled")
    assert [problem for problem in checker.check(quest) if problem.level == "error"] == []
    assert reader.read(writer.write(quest)) == quest
    assert all(warning.level != "error" for warning in warnings)
    return quest, warnings


def imported(*board, **texts):
    return read_soundly(drawn(*board, **texts))
