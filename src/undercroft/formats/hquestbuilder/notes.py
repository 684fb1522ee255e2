"""Notes in prose, which go to the same reader as HeroScribe's."""

import re
from dataclasses import dataclass, field

from undercroft.formats import notes
from undercroft.formats.hquestbuilder.document import key_of
from undercroft.formats.notes import Passage, belonging
from undercroft.formats.notes.belonging import Paragraph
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
    blocks: list[tuple[tuple[str, ...], list[str]]] = []  # each paragraph's heading and lines
    is_new = True
    for line in map(str.strip, without_html(text).splitlines()):
        key: tuple[str, ...] = ()
        if (head := _LETTER.match(line)) and (head[1].isupper() or head[1] in marks):
            key = (head[1].upper(),)
        elif (head := _NUMBERS.match(line)) and head[1] in marks and head[2] in marks:
            key = (head[1], head[2])
        elif head := _ENDING.match(line):
            key = ("ending",)
        is_own = bool(blocks) and (blocks[-1][0] == ("ending",) or len(blocks[-1][0]) == 2)
        if key and head:
            blocks.append((key, [line[head.end() :]]))
        elif is_own or (line and not is_new):
            blocks[-1][1].append(line)
        elif line:
            blocks.append(((), [line]))
        is_new = not line
    found, paragraphs = Prose(), []
    for key, rows in blocks:
        match key, "\n".join(rows).strip():
            case ("ending",), note:
                found.ending = f"{found.ending}\n\n{note}".strip()
            case (first, second), note:
                found.paired[first, second] = note
            case _, note:
                paragraphs.append(Paragraph("".join(key), note, "notes", runs_on=not key))
    script = belonging.sort(
        paragraphs, {each.upper() for each in marks if len(each) == 1 and each.isalpha()}
    )
    for letter, (note, _) in script.lettered.items():
        if letter.lower() in marks:
            found.lettered[letter] = note
        elif note:
            found.general.append(f"{letter}: {note}")
    found.general[:0] = (each.text for each in script.general)
    return found


def place(quest: Quest, given: Prose, marks: dict[str, list[XY]], report: Report) -> Quest:
    """A note under two numbers is at the first of them."""
    texts = given.lettered | {first: text for (first, _), text in given.paired.items()}
    letters = [
        notes.Mark(letter, at, key_of(at)) for letter in texts for at in marks[letter.lower()]
    ]
    script = notes.Script(
        {letter: Passage(text, f"note {letter}") for letter, text in texts.items()},
        [Passage(text, "notes") for text in given.general],
    )
    return notes.place([quest], [letters], script, report)[0]
