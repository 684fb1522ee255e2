"""Accounts for every sentence of the author's notes, so that none counts as automated unread."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from undercroft.formats import prose
from undercroft.formats.notes.wording import sentences
from undercroft.games.heroquest.scenario.checks.limits import MAX_TEXT
from undercroft.games.heroquest.scenario.schema import Note, Quest

_MOST_UNSHOWN = 20  # notes; the last stands for any more


def accounted(
    boards: Sequence[Quest], lettered: Mapping[str, str], general: Sequence[str]
) -> list[Quest]:
    """Each note says which of the author's it is part of, where its letter does not.

    What is in no note, as play or as text, is kept as a rule that is never shown.
    """
    notes = {(b, n): it for b, board in enumerate(boards) for n, it in enumerate(board.notes)}
    texts = {place: _bare(note.text) for place, note in notes.items()}
    part_of: dict[tuple[int, int], list[str]] = defaultdict(list)
    unshown, whole_in_one = list[Note](), set[str]()
    for name, text in (*lettered.items(), *((str(n), t) for n, t in enumerate(general, 1))):
        whole, letter = prose.plain(text)[:MAX_TEXT], name if name in lettered else ""
        bare = _bare(whole)
        own = [p for p, it in notes.items() if it.letter == letter and (letter or texts[p] in bare)]
        holders, lost = set[tuple[int, int]](), ""
        for sentence in sentences(whole):
            if said := _bare(sentence.text):
                found = [p for p in own if said in texts[p]] or [
                    p for p in notes if said in texts[p]
                ]
                holders.update(found)
                lost += "" if found else sentence.text
        for place in holders:
            part_of[place].append(name)
        if len(holders) == 1 and not (letter or lost):
            whole_in_one.add(name)
        if lost and len(unshown) == _MOST_UNSHOWN:
            unshown[-1] = replace(unshown[-1], part_of=(*unshown[-1].part_of, name))
        elif lost:
            unshown.append(Note(text=lost.strip(), when="never", manual=True, part_of=(name,)))
    kept = [
        [_marked(note, part_of[b, n], whole_in_one) for n, note in enumerate(board.notes)]
        for b, board in enumerate(boards)
    ]
    kept[0] += unshown
    return [replace(board, notes=tuple(its)) for board, its in zip(boards, kept, strict=True)]


def _marked(note: Note, names: list[str], whole_in_one: set[str]) -> Note:
    is_alone = not note.letter and len(names) == 1 and names[0] in whole_in_one
    return note if is_alone or names == [note.letter] else replace(note, part_of=tuple(names))


def _bare(text: str) -> str:
    return re.sub(r"\W+", "", text.casefold())
