"""Notes in prose, which go to the same reader as HeroScribe's."""

import re
from dataclasses import dataclass, field

from undercroft.formats import notes
from undercroft.formats.hquestbuilder.document import key_of
from undercroft.formats.notes import Passage
from undercroft.formats.prose import without_html
from undercroft.formats.report import Report
from undercroft.games.heroquest.scenario.schema import XY, Quest

_LETTER = re.compile(r"\(?([A-Za-z])(?:\)|[.:](?=\s)| [-\u2013\u2014](?=\s))\s*")
_NUMBERS = re.compile(r"([0-9]{1,2}) ?(?:&|and|to|-+>) ?([0-9]{1,2})\b[ ):.-]*", re.IGNORECASE)
_ENDING = re.compile(r"(?:narrative )?(?:epilogue|conclusion)(?: narrative)?\s*(?::\s*|$)", re.I)


@dataclass
class Prose:
    lettered: dict[str, str] = field(default_factory=dict)  # by a capital
    paired: dict[tuple[str, str], str] = field(default_factory=dict)  # headed such as "1 & 2"
    general: list[str] = field(default_factory=list)
    ending: str = ""


def sort(text: str, marks: dict[str, list[XY]]) -> Prose:
    """A line with no heading continues the note before; at the top, it is about the whole quest."""
    lines: dict[tuple[str, ...], list[str]] = {}
    key: tuple[str, ...] = ()
    for line in map(str.strip, without_html(text).splitlines()):
        if (head := _LETTER.match(line)) and (head[1].isupper() or head[1] in marks):
            key = (head[1].upper(),)
        elif (head := _NUMBERS.match(line)) and head[1] in marks and head[2] in marks:
            key = (head[1], head[2])
        elif head := _ENDING.match(line):
            key = ("ending",)
        else:
            head = None
        lines.setdefault(key, []).append(line[head.end() :] if head else line)
    found = Prose()
    for key, rows in lines.items():
        match key, "\n".join(rows).strip():
            case ("ending",), note:
                found.ending = note
            case (first, second), note:
                found.paired[first, second] = note
                found.general.append(f"{first} and {second}: {note}")
            case (letter,), note if letter.lower() in marks:
                found.lettered[letter] = note
            case _, note if note:
                found.general.append(": ".join([*key, note]))
    return found


def place(quest: Quest, given: Prose, marks: dict[str, list[XY]], report: Report) -> Quest:
    letters = [
        notes.Mark(letter, at, key_of(at))
        for letter in given.lettered
        for at in marks[letter.lower()]
    ]
    script = notes.Script(
        {letter: Passage(text, f"note {letter}") for letter, text in given.lettered.items()},
        [Passage(text, "notes") for text in given.general],
    )
    return notes.place([quest], [letters], script, report)[0]
