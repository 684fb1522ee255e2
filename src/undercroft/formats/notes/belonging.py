"""Which letter each paragraph of the notes belongs to, if any."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from undercroft.formats import prose
from undercroft.formats.notes import figures, foes, roles
from undercroft.formats.notes.foe_meanings import Figure
from undercroft.formats.notes.naming import is_, stems
from undercroft.formats.notes.wording import Sentence, sentences

_LOOKED_AT = 1200  # characters at either end of a paragraph


class Passage(NamedTuple):
    text: str
    where: str


class Paragraph(NamedTuple):
    letter: str  # at its head
    text: str
    where: str
    runs_on: bool = False  # the file has it in one note with the paragraph before


@dataclass
class Script:
    lettered: dict[str, Passage] = field(default_factory=dict)
    general: list[Passage] = field(default_factory=list)


def sort(paragraphs: Sequence[Paragraph], letters: Collection[str]) -> Script:
    """`letters` are those on the map. A blank paragraph with no letter ends the note before it."""
    notes: list[tuple[str, list[Paragraph]]] = []
    unheaded = sorted({*letters} - {each.letter for each in paragraphs} - {"X", ""})
    is_open = False
    for index, each in enumerate(paragraphs):
        following = next((it.letter for it in paragraphs[index + 1 :] if it.letter), "")
        if each.letter:
            notes.append((each.letter, [each]))
        elif each.text.strip():
            letter, before = notes[-1] if is_open else ("", [])
            missed = [it for it in unheaded if letter < it < following] if letter else []
            if len(missed) == 1 and not each.runs_on and _is_of_a_place(_opening(each)):
                notes.append((missed[0], [each]))  # its heading was left off
                unheaded.remove(missed[0])
            elif before and _continues(before, each, bool(letter), bool(following)):
                before.append(each)
            else:
                notes.append(("", [each]))
        is_open = bool(each.letter or each.text.strip())
    script = Script()
    for letter, own in notes:
        text = "\n\n".join(each.text for each in own)
        if letter and letter in script.lettered:
            text = f"{script.lettered[letter].text}\n\n{text}"
        if letter:
            script.lettered[letter] = Passage(text, own[0].where)
        else:
            script.general.append(Passage(text, own[0].where))
    return script


def _opening(paragraph: Paragraph) -> list[Sentence]:
    return sentences(prose.plain(paragraph.text[:_LOOKED_AT]))


def _is_of_a_place(told: Sequence[Sentence]) -> bool:
    words = (word for each in told[:2] for word in foes.words_of(each))
    near = ("ROOM", "FURNITURE", "CUE_DOOR", "SQUARE")
    return any(is_(it, "HERE") or (is_(it, *near) and "this" in it.after) for it in words)


def _continues(
    before: list[Paragraph], paragraph: Paragraph, is_lettered: bool, is_between: bool
) -> bool:
    told, earlier = _opening(paragraph), prose.plain("\n".join(each.text for each in before[-8:]))
    if not told or not foes.words_of(told[0]):
        return True
    first, known = told[0], stems(earlier.replace("\u2019", " ").replace("'", " "))
    if first.has("EPILOGUE"):
        return False
    is_for_all = any(is_(it, "QUEST") and "this" in it.after for it in foes.words_of(first))
    if earlier.endswith((":", ",")) or (
        is_lettered and paragraph.runs_on and not (roles.heading(first) or is_for_all)
    ):
        return True
    if named := roles.heading(first) or _subject(first):
        is_known = bool(stems(named.name or " ".join(named.words)) & known)
        if named.name or roles.heading(first):
            return (is_known and not _is_only_owner(named, earlier)) or (is_lettered and is_between)
    is_unfinished = not earlier or roles.heading(sentences(earlier[-_LOOKED_AT:])[-1])
    opener = foes.words_of(first)[0]
    if (
        is_unfinished
        or figures.cells(foes.words_of(first))
        or is_(opener, "HE", "IT")
        or "own" in opener.after
    ):
        return True
    if not is_lettered or is_for_all:
        return False
    is_quoted = first.text.lstrip()[:1] in "\"\u201c\u201e'"
    is_known = bool(named and named.words <= known)
    return is_between or is_quoted or is_known or _is_of_a_place(told) or first.has("CUE_SEARCH")


def _subject(sentence: Sentence) -> Figure | None:
    figures_ = (each for each in foes.of_foes(sentence).meanings if isinstance(each, Figure))
    return next((each for each in figures_ if each.words), None)


def _is_only_owner(figure: Figure, text: str) -> bool:
    """As in "the tomb of which Grask's cousin was robbed": the note is not about him."""
    last = (figure.name.split() or [""])[-1].casefold()
    plain = text.casefold().replace("\u2019", "'")
    return bool(last) and plain.count(last) == plain.count(f"{last}'s")
