"""The master's notes. Only a capital at its head ties one to a letter on the map."""

import re

from undercroft.formats.notes import Passage, Script, belonging, wandering
from undercroft.formats.notes.belonging import Paragraph

_HEAD = re.compile(r"\(?([A-Za-z])(?: ?[.:)](?=\s|$|[A-Z][a-z])| ?[-\u2013\u2014]\s|\s\s|\t|$)")
_BARE_HEAD = re.compile(r"([A-Z]) ")
_HEADS = re.compile(r"([A-Z](?:(?:, ?| ?[&/+] ?)[A-Z])+)(?:[.:)]| -)?\s")  # one note for several
_INITIALS = re.compile(r"[A-Z]{2}\s+(?=[A-Z][a-z])")  # of a figure that has no icon


def sort(notes: list[Passage], letters: set[str]) -> tuple[Script, Passage | None]:
    """With what names the wandering monster."""
    wanderer = None
    headed = {found[1].upper() for note in notes if (found := _HEAD.match(note.text.strip()))}
    blocks: list[
        tuple[str, list[str], str, bool]
    ] = []  # its letters, lines, place, and if it runs on
    for note in notes:
        rows, is_new = [row.strip() for row in note.text.strip().splitlines()], True
        for number, line in enumerate(rows):
            named = None if wanderer else wandering.named_in(line)
            if named is not None:
                wanderer = Passage(named or " ".join(rows[number + 1 : number + 3]), note.where)
                blocks.append(("", [], note.where, False))
                if not named:
                    break
                is_new = True
            elif found := _head(line, number == 0, letters, headed):
                blocks.append((found[1].upper(), [line[found.end() :]], note.where, False))
                is_new = False
            elif line and is_new:
                initials = _INITIALS.match(line) if number == 0 else None
                blocks.append(
                    ("", [line[initials.end() if initials else 0 :]], note.where, number > 0)
                )
                is_new = False
            elif line:
                blocks[-1][1].append(line)
            else:
                is_new = True
    paragraphs = [
        Paragraph(letter, "\n".join(lines), where, runs_on)
        for heads, lines, where, runs_on in blocks
        for letter in [*filter(str.isalpha, heads)] or [""]
    ]
    return belonging.sort(paragraphs, letters), wanderer


def _head(line: str, is_first: bool, letters: set[str], headed: set[str]) -> re.Match[str] | None:
    if (found := _HEADS.match(line)) and {*filter(str.isalpha, found[1])} <= letters:
        return found
    if found := _HEAD.match(line):
        return found if is_first or found[1] in letters else None
    found = _BARE_HEAD.match(line)
    if not found or not is_first or not (found[1] in letters or line[2:3].isupper()):
        return None
    is_word = found[1] in "AI" and (
        found[1] in headed or line[2:3].islower() or found[1] not in letters
    )
    return None if is_word else found
