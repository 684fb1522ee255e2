"""The master's notes. Only a capital at its head ties one to a letter on the map."""

import re

from undercroft.formats.notes import Passage, Script

_HEAD = re.compile(r"\(?([A-Za-z])(?: ?[.:)](?=\s|$|[A-Z][a-z])| ?[-\u2013\u2014]\s|\s\s|\t|$)")
_BARE_HEAD = re.compile(r"([A-Z]) ")
_WANDERING = re.compile(
    r"(?:the )?(?:wandering monsters?|(?:streunende|wandernde)s? monster)"
    r"(?: (?:in|for) this quest| in diese[rm] \w+)?(?: ?[:=-]| is\b| ist\b|$|(?= (?-i:[A-Z0-9])))",
    re.IGNORECASE,
)


def sort(notes: list[Passage], letters: set[str]) -> tuple[Script, Passage | None]:
    """With what names the wandering monster.

    A note with no letter continues the one before; at the top, it is about the whole quest.
    """
    wandering = None
    lines: dict[tuple[str, str], list[str]] = {}  # by letter and place; "" is the whole quest
    headed = {found[1].upper() for note in notes if (found := _HEAD.match(note.text.strip()))}
    script, key = Script(), ("", "")
    for note in notes:
        key = (key[0], note.where)
        rows = note.text.strip().splitlines()
        for number, line in enumerate(row.strip() for row in rows):
            spaced = " ".join(line.split())
            if (found := _WANDERING.match(spaced)) and not wandering:
                named = spaced[found.end() :] or " ".join(rows[number + 1 : number + 3])
                wandering = Passage(named, note.where)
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
        elif script.general and not letter and _is_a_row(text):
            before = script.general.pop()
            script.general.append(Passage(f"{before.text}\n\n{text}", before.where))
        elif text.strip():
            script.general.append(Passage(f"{letter}: {text}" if letter else text, where))
    return script, wandering


def _is_a_row(text: str) -> bool:
    """Of a monster's numbers, which some files give a note each."""
    return bool(re.match(r"(?i)\s*(?:move|attack|defen[cds]|body|mind|use (?:the|an?) )", text))


def _head(line: str, is_first: bool, letters: set[str], headed: set[str]) -> re.Match[str] | None:
    if found := _HEAD.match(line):
        return found if is_first or found[1] in letters else None
    found = _BARE_HEAD.match(line)
    if not found or not is_first or found[1] not in letters:
        return None
    is_word = found[1] in "AI" and (found[1] in headed or line[2:3].islower())
    return None if is_word else found
