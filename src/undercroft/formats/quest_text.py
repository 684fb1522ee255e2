"""An imported title or text, within the limits of a HeroQuest quest."""

from undercroft.formats.prose import one_line, plain
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.checks.limits import MAX_NAME, MAX_TEXT


def title(given: str, fallback: str) -> str:
    return (one_line(given) or one_line(fallback) or "Untitled quest")[:MAX_NAME].strip()


def fitted(text: str, where: str, report: Report) -> str:
    text = plain(text)
    if len(text) > MAX_TEXT:
        report.warn(where, f"A text is cut short at {MAX_TEXT:,} characters.")
    return text[:MAX_TEXT]
