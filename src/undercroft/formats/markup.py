"""XML from strangers: nothing is fetched or expanded, and every element knows its line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.entities import name2codepoint
from typing import Any
from xml.parsers import expat

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from undercroft.core.files.problems import BadInput

MAX_ELEMENTS = 100_000
MAX_DEPTH = 100
MAX_DECLARATIONS = 200

_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]{0,200}>", re.IGNORECASE)
_NAMED_CHARACTER = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w{2,8});", re.DOTALL)
_CAUSES = {
    expat.errors.XML_ERROR_NO_ELEMENTS: "the file ends too soon; it may have been cut short",
    expat.errors.XML_ERROR_UNCLOSED_TOKEN: "a tag is never finished; the file may be cut short",
    expat.errors.XML_ERROR_TAG_MISMATCH: "mismatched tag: an earlier one is still open",
    expat.errors.XML_ERROR_INVALID_TOKEN: (
        "a character is out of place; look for a missing quote, or a bare & or <"
    ),
}


@dataclass
class Element:
    """Names of tags and attributes are in lower case, without their namespace."""

    tag: str
    attributes: dict[str, str]
    line: int
    content: "list[Element | str]" = field(default_factory=list)

    def all(self, tag: str) -> "Iterator[Element]":
        """Those inside it at any depth, but not inside each other."""
        for child in self.content:
            if isinstance(child, Element):
                yield from [child] if child.tag == tag else child.all(tag)


def parse(text: str) -> Element:
    """The root element."""
    # The text is already decoded, and the parser would stumble on a blank line before this.
    text = _DECLARATION.sub(lambda found: re.sub(".", " ", found[0]), text)
    text = _NAMED_CHARACTER.sub(_by_number, text)
    builder = _Builder()
    try:
        builder.parser.feed(text)
        builder.parser.close()
    except DefusedXmlException:
        raise builder.refusal("XML entity declarations are refused") from None
    except ParseError as error:
        line, column = error.position
        cause = expat.errors.messages[error.code]
        raise BadInput(
            f"line {line}, column {column + 1}", f"not valid XML: {_CAUSES.get(cause, cause)}"
        ) from None
    return next(child for child in builder.open[0].content if isinstance(child, Element))


def _by_number(found: re.Match[str]) -> str:
    """People paste HTML's &nbsp; and the like into their notes."""
    return f"&#{name2codepoint[found[1]]};" if found[1] in name2codepoint else found[0]


def _plain(name: str) -> str:
    return name.rpartition("}")[2].lower()


class _Builder:
    def __init__(self) -> None:
        self.open = [Element("", {}, 0)]
        self.parser: Any = DefusedXMLParser(target=self)
        self._expat = self.parser.parser
        # A DOCTYPE's default attributes would be copied into every element.
        self._expat.specified_attributes = True
        self._expat.AttlistDeclHandler = self._declare
        self._elements = self._declarations = self._too_deep = 0

    def refusal(self, message: str) -> BadInput:
        return BadInput(f"line {self._expat.CurrentLineNumber}", message)

    def _declare(self, *_: object) -> None:
        self._declarations += 1
        if self._declarations > MAX_DECLARATIONS:
            raise self.refusal(f"the DOCTYPE declares more than {MAX_DECLARATIONS} attributes")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > MAX_ELEMENTS:
            raise self.refusal(f"there are more than {MAX_ELEMENTS:,} XML elements")
        if len(self.open) > MAX_DEPTH:
            self._too_deep += 1  # its text is kept, in the last element that was
            return
        plain = {_plain(name): value for name, value in attributes.items()}
        element = Element(_plain(tag), plain, self._expat.CurrentLineNumber)
        self.open[-1].content.append(element)
        self.open.append(element)

    def end(self, tag: str) -> None:
        if self._too_deep:
            self._too_deep -= 1
        else:
            self.open.pop()

    def data(self, text: str) -> None:
        self.open[-1].content.append(text)
