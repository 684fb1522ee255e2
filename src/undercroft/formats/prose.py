"""The author's text, out of its markup and into plain paragraphs."""

import html
import re
from collections.abc import Iterator

from undercroft.core.files.text import composed
from undercroft.formats.markup import Element
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.checks.limits import MAX_NAME, MAX_TEXT

_BREAKS = {"p": "\n\n", "td": " ", "th": " "} | dict.fromkeys(
    ("div", "ul", "ol", "table", "h1", "h2", "h3", "h4"), "\n"
)
_LINES = ("br", "li", "tr")
_GAPS = _BREAKS | dict.fromkeys((*_LINES, "hr"), "\n")
_UNSHOWN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1\s*>|\Z)", re.I | re.DOTALL)
_TAG = re.compile(r"</?([a-z][a-z0-9]*+)(?:[\s/][^<>]*+)?>", re.IGNORECASE)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_WRAPPED_AT = 50  # a shorter line was ended on purpose


def text_of(element: Element) -> str:
    return composed("".join(_runs(element)).replace("\xa0", " "))


def _runs(element: Element) -> Iterator[str]:
    for child in element.content:
        if isinstance(child, str):
            yield child
        elif child.tag not in ("script", "style"):
            gap = _BREAKS.get(child.tag, "")
            yield "\n" if child.tag in _LINES else gap
            yield from _runs(child)
            yield gap


def without_html(text: str) -> str:
    """A link leaves only its words, and a picture nothing."""
    bare = _TAG.sub(lambda tag: _GAPS.get(tag[1].lower(), ""), _UNSHOWN.sub("", text))
    return html.unescape(re.sub(r"&#[0-9]{9,}", "", bare)).replace("\xa0", " ")


def title(given: str, fallback: str) -> str:
    return (one_line(given) or one_line(fallback) or "Untitled quest")[:MAX_NAME].strip()


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def plain(text: str) -> str:
    """Without indentation, ruled lines, or the breaks that only an editor's width made."""
    parts: list[str] = []
    before = ""
    for line in map(one_line, text.splitlines()):
        if not re.fullmatch(r"[-=_ ]{3,}", line):
            parts += [" " if _runs_on(before, line) else "\n", line]
            before = line
    return re.sub(r"\n{3,}", "\n\n", "".join(parts)).strip()


def _runs_on(before: str, line: str) -> bool:
    if not before or not line[:1].isalpha():
        return False
    unfinished = before[-1].isalpha() or before[-1] == ","
    return line[0].islower() or (unfinished and len(before) >= _WRAPPED_AT)


def fitted(text: str, where: str, report: Report) -> str:
    text = plain(text)
    if len(text) > MAX_TEXT:
        report.warn(where, f"A text is cut short at {MAX_TEXT:,} characters.")
    return text[:MAX_TEXT]
