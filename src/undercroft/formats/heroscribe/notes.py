"""The master's notes. Only a capital at its head ties one to a letter on the map."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from undercroft.formats import prose
from undercroft.formats.heroscribe import treasure
from undercroft.formats.heroscribe.document import Icon, Passage
from undercroft.formats.report import Report
from undercroft.games.heroquest.board import GRID, NO_WALLS, room_at
from undercroft.games.heroquest.quest.checks.limits import MAX_ENTRIES
from undercroft.games.heroquest.quest.schema import XY, Note, Quest
from undercroft.games.heroquest.quest.survey import Survey, listed, mask

_HEAD = re.compile(r"\(?([A-Za-z])(?: ?[.:)](?=\s|$|[A-Z][a-z])| ?[-\u2013\u2014]\s|\s\s|\t|$)")
_BARE_HEAD = re.compile(r"([A-Z]) ")
_WANDERING = re.compile(
    r"(?:the )?(?:wandering monsters?|(?:streunende|wandernde)s? monster)"
    r"(?: (?:in|for) this quest| in diese[rm] \w+)?(?: ?[:=-]| is\b| ist\b|$|(?= (?-i:[A-Z0-9])))",
    re.IGNORECASE,
)
_ON_SIGHT = re.compile(
    r"\b(?:when|once|as soon as)\b[^.]{0,60}\b(?:open(?:s|ed)?|sees?|revealed)\b", re.IGNORECASE
)
_NO_FIGURE = (
    "The map has an X, which often stands for a quest's villain. No figure is placed for it, "
    "so a foe that the story names may be missing."
)


@dataclass
class Script:
    lettered: dict[str, Passage] = field(default_factory=dict)
    general: list[Passage] = field(default_factory=list)
    wandering: Passage | None = None


def sort(notes: list[Passage], icons: list[Icon]) -> Script:
    """A note with no letter continues the one before; at the top, it is about the whole quest."""
    letters = {icon.letter for icon in icons}
    lines: dict[tuple[str, str], list[str]] = {}  # by letter and place; "" is the whole quest
    headed = {found[1].upper() for note in notes if (found := _HEAD.match(note.text.strip()))}
    script, key = Script(), ("", "")
    for note in notes:
        key = (key[0], note.where)
        rows = note.text.strip().splitlines()
        for number, line in enumerate(row.strip() for row in rows):
            spaced = " ".join(line.split())
            if (found := _WANDERING.match(spaced)) and not script.wandering:
                named = spaced[found.end() :] or " ".join(rows[number + 1 : number + 3])
                script.wandering = Passage(named, note.where)
                key = ("", note.where)
                if spaced[found.end() :]:
                    continue
                break
            if found := _head(line, number == 0, letters, headed):
                key, line = (found[1].upper(), note.where), line[found.end() :]
            lines.setdefault(key, []).append(line)
    for (letter, where), rows in lines.items():
        text = "\n".join(rows)
        if letter and letter in letters:
            before = script.lettered.get(letter, Passage("", where))
            script.lettered[letter] = Passage(f"{before.text}\n\n{text}", before.where)
        elif text.strip():
            script.general.append(Passage(f"{letter}: {text}" if letter else text, where))
    return script


def _head(line: str, is_first: bool, letters: set[str], headed: set[str]) -> re.Match[str] | None:
    if found := _HEAD.match(line):
        return found if is_first or found[1] in letters else None
    found = _BARE_HEAD.match(line)
    if not found or not is_first or found[1] not in letters:
        return None
    is_word = found[1] in "AI" and (found[1] in headed or line[2:3].islower())
    return None if is_word else found


def place(quest: Quest, icons: list[Icon], script: Script, report: Report) -> Quest:
    survey = Survey(quest)
    places: dict[tuple[str, int], XY] = {}  # a letter counts once in a room
    for icon in sorted((icon for icon in icons if icon.letter), key=lambda icon: icon.letter):
        at = _foothold(survey, icon.at)
        if at is None or len(places) >= MAX_ENTRIES // 2:
            report.warn(icon.where, "A letter lies where play cannot reach it, and is left out.")
            continue
        places.setdefault((icon.letter, room_at(GRID.square(*at)) or mask(at)), at)
        if icon.letter == "X":
            report.warn(icon.where, _NO_FIGURE)
    texts = {
        letter: prose.fitted(note.text, note.where, report)
        for letter, note in script.lettered.items()
    }
    parts = {letter: treasure.split(text) for letter, text in texts.items()}
    finds = {letter: treasure.understand(searched) for letter, (_, searched) in parts.items()}
    notes = []
    for (letter, _), at in places.items():
        met, searched = parts.get(letter, ("", ""))
        if met or not searched:
            on_sight = bool(met) and (letter == "X" or _ON_SIGHT.match(met))
            notes.append(
                Note(text=met, at=at, when="reveal" if on_sight else "enter", letter=letter)
            )
        if searched:
            notes.append(Note(text=searched, at=at, when="search", letter=letter))
            quest = treasure.hide(quest, survey, finds[letter], at)
    placed = {letter for letter, _ in places}
    unplaced = [note for letter, note in script.lettered.items() if letter not in placed]
    return replace(quest, notes=tuple(notes), ending=_ending(script.general + unplaced, report))


def _foothold(survey: Survey, at: XY) -> XY | None:
    """A letter in rock or past the rim is about the door or the square next to it."""
    if mask(at) & ~survey.rock:
        return at
    x, y = at
    nearest = mask((min(max(x, 0), GRID.width - 1), min(max(y, 0), GRID.height - 1)))
    if not GRID.holds(x, y) and not (-1 <= x <= GRID.width and -1 <= y <= GRID.height):
        return None
    for squares in (nearest, survey.edges.beside(nearest), NO_WALLS.beside(nearest)):
        if squares & survey.floor:
            return listed(squares & survey.floor)[0]
    return None


def _ending(notes: list[Passage], report: Report) -> str:
    """With no place to be shown at, they are kept until they can spoil nothing."""
    for note in notes:
        message = "Notes for the master alone are not played; they are shown after a victory."
        report.warn(note.where, message)
    texts = ["From the Dark Master's notes:", *(note.text for note in notes)]
    return prose.fitted("\n\n".join(texts), "notes", report) if notes else ""
