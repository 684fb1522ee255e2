"""What the workshop's page may ask for, and the version of the pack that each makes."""

import re
from typing import Literal, NamedTuple

import msgspec

from undercroft.core.content.pictures import digest
from undercroft.core.files.document import Path
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted
from undercroft.formats.pack import images
from undercroft.formats.pack.reader import MAX_ENTRY_BYTES
from undercroft.server.data.pack_drafts import PackDrafts
from undercroft.server.editor.edits import Dotted, Edit, Restore, Set
from undercroft.server.editor.typed import gone
from undercroft.server.workshop import deleting, drafts, entries, filling, lifting, quests
from undercroft.server.workshop.drafts import Draft
from undercroft.server.workshop.filling import Filling
from undercroft.server.workshop.offers import picture_path


class Make(Edit, frozen=True):
    section: str
    name: str = ""
    model: str = ""  # the entry that it is a copy of
    replaces: bool = False  # that one, wherever the pack is on


class Delete(Edit, frozen=True):
    path: Dotted


class Undelete(Edit, frozen=True):
    path: Dotted


class Picture(Edit, frozen=True):
    path: Dotted
    name: str
    content: bytes


class Quest(Edit, frozen=True):
    how: Literal["new", "put-in", "edit", "take-out"]
    value: str  # its name, its id in the library, or its path in the pack


class Lift(Edit, frozen=True):
    path: Dotted  # an entry, or a section
    quest: str  # its id in the library


_OfTheWork = Filling | Make | Delete | Undelete | Picture | Quest | Lift
Change = _OfTheWork | Restore


class Outcome(NamedTuple):
    draft: Draft
    made: Path = ()
    page: str | None = None  # to turn to
    address: str = ""  # to go to


def apply(draft: Draft, change: Change) -> Outcome:
    if isinstance(change, Restore):
        return Outcome(drafts.opened(draft.store, draft.row, change.text))
    outcome = _applied(draft, change)
    after = _with_needs(draft, outcome.draft)
    size = len(after.work.written(after.ruleset.id, after.work.entries).encode())
    if size > MAX_ENTRY_BYTES and len(after.text) > len(draft.text):
        raise BadInput("", f"The pack's entries would be over {MAX_ENTRY_BYTES >> 20} MB.")
    return outcome._replace(draft=after)


def _applied(draft: Draft, change: _OfTheWork) -> Outcome:
    match change:
        case Make():
            if change.section not in draft.kinds:
                raise gone()
            if change.model:
                make = entries.replacing if change.replaces else entries.copy
                draft, key = make(draft, change.section, change.model, change.name)
            else:
                draft, key = entries.new(draft, change.section, change.name)
            return Outcome(draft, page=f"{change.section}.{key}")
        case Delete():
            return Outcome(deleting.without(draft, *change.path.partition(".")[::2]), page="")
        case Undelete():
            section, _, key = change.path.partition(".")
            draft, key = deleting.restored(draft, section, key)
            return Outcome(draft, page=f"{section}.{key}")
        case Lift():
            section, _, key = change.path.partition(".")
            draft, key = lifting.lifted(draft, section, key, change.quest)
            return Outcome(draft, page=f"{section}.{key}")
        case Picture():
            picture = images.shrunk(change.name[:80] or "The picture", change.content)
            PackDrafts(draft.store.folder).keep_file(draft.row.id, picture)
            path = picture_path(digest(picture))
            draft = draft.with_files(draft.copied(), {path: picture})
            return Outcome(filling.filled(draft, Set(f"{change.path}.art", path))[0])
        case Quest(how="put-in"):
            return Outcome(quests.put_in(draft, change.value))
        case Quest(how="take-out"):
            return Outcome(quests.taken_out(draft, change.value))
        case Quest():
            begin = quests.new if change.how == "new" else quests.in_the_library
            draft, quest = begin(draft, change.value)
            return Outcome(draft, address=f"/editor/{quest}")
    return Outcome(*filling.filled(draft, change))


def _with_needs(before: Draft, after: Draft) -> Draft:
    """A pack is needed from when an entry first names something of it, until none does."""
    old, new = _named_packs(before), _named_packs(after)
    if lost := (old & new & {*before.work.head.get("needs", ())}) - {
        *after.work.head.get("needs", ())
    }:
        raise BadInput("", f"Its entries use something of the pack {quoted(min(lost))}.")
    if old == new:
        return after
    work = after.copied()
    kept = [each for each in work.head.get("needs", ()) if each not in old - new]
    work.head["needs"] = list(dict.fromkeys([*kept, *sorted(new - old)]))
    return after.of(work)


def _named_packs(draft: Draft) -> set[str]:
    text = msgspec.json.encode(draft.work.entries).decode()
    packs = (each.head.id for each in (*draft.ruleset.built_in_packs()[1:], *draft.others))
    return {id_ for id_ in packs if re.search(rf'(?:"|\d |-of-){id_}:[\w-]+[",]', text)}
