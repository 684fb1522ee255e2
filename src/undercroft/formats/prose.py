"""The author's text, out of its markup and into plain paragraphs."""

import html
import re
from collections.abc import Iterator
from html.parser import HTMLParser

from undercroft.core.files.text import composed
from undercroft.formats.markup import Element

_BREAKS = {"p": "\n\n", "td": " ", "th": " "} | dict.fromkeys(
    ("div", "ul", "ol", "table", "h1", "h2", "h3", "h4"), "\n"
)
_LINES = ("br", "li", "tr")
_GAPS = _BREAKS | dict.fromkeys((*_LINES, "hr"), "\n")
_UNSHOWN = ("script", "style")
# The parser would lose the words after an author's "Mind <Body", or after an unclosed quote.
_LESS_THAN = re.compile(r'<(?!!--|/?[a-z][a-z0-9:]*+(?:[\s/](?:[^<>"]|"[^"<]*+")*+)?>)', re.I)
_ENDLESS_NUMBER = re.compile(r"&#[0-9]{9,}")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_WRAPPED_AT = 45  # a shorter line was ended on purpose
_ROW = re.compile(r"[0-9]\W+\w+\W+[0-9]+$")  # of a monster's numbers
_OPENS = re.compile(r"(?:The|This|If|When) [a-z]")
_GOES_ON = re.compile(r"""[0-9]+ [^\W\d]|[("\u201c]""")


def text_of(element: Element) -> str:
    return composed("".join(_runs(element)).replace("\xa0", " "))


def _runs(element: Element) -> Iterator[str]:
    for child in element.content:
        if isinstance(child, str):
            yield child
        elif child.tag == "table" and child.attributes.get("class") == "bodypoints":
            yield _body_points(child)
        elif child.tag not in _UNSHOWN:
            gap = _BREAKS.get(child.tag, "")
            yield "\n" if child.tag in _LINES else gap
            yield from _runs(child)
            yield gap


def _body_points(table: Element) -> str:
    """Each cell is a box to tick, and a `th` is the last of one figure's."""
    boxes = re.findall("d*h|d+", "".join(_boxes(table)))
    counts = ", then ".join(str(len(each)) for each in boxes)
    return f" (figure by figure: {counts})\n" if boxes[1:] else f" {counts}\n"


def _boxes(element: Element) -> Iterator[str]:
    for child in element.content:
        if not isinstance(child, str):
            yield from child.tag[1] if child.tag in ("td", "th") else _boxes(child)


def without_html(text: str) -> str:
    """A link leaves only its words, and a picture nothing."""
    parser = _Words()
    parser.feed(_LESS_THAN.sub("&lt;", _ENDLESS_NUMBER.sub("", text)))
    # What is never finished is kept as it is: `close` takes time with the square of its length.
    if not parser.rawdata.startswith("<!--"):
        parser.handle_data(html.unescape(parser.rawdata))
    return "".join(parser.runs).replace("\xa0", " ")


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.runs: list[str] = []

    def handle_endtag(self, tag: str, attrs: object = None) -> None:
        self.runs.append(_GAPS.get(tag, ""))

    handle_starttag = handle_startendtag = handle_endtag

    def handle_data(self, data: str) -> None:
        if self.cdata_elem not in _UNSHOWN:
            self.runs.append(data)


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
    if not before or not line:
        return False
    unfinished = (before[-1].isalnum() or before[-1] == ",") and len(before) >= _WRAPPED_AT
    if line[0].isalpha():
        return line[0].islower() or (unfinished and not (_ROW.search(before) or _OPENS.match(line)))
    return unfinished and bool(_GOES_ON.match(line))
