"""Between a tab's version of a pack and the library's. A tab works on while it cannot save."""

import re

from msgspec.structs import replace

from undercroft.core.content import pictures
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import digest
from undercroft.core.ruleset import Ruleset
from undercroft.formats.pack.reader import Pack
from undercroft.server.data.pack_drafts import PackDrafts
from undercroft.server.data.store import Missing, Store
from undercroft.server.editor.saving import Standing
from undercroft.server.workshop import drafts
from undercroft.server.workshop.drafts import Draft
from undercroft.server.workshop.entries import key_for
from undercroft.server.workshop.work import Work, read, source_of


def _pack_id(name: str, row: str) -> str:
    """With a few digits, since a stranger's pack of the same id would be taken for a version."""
    stem = re.sub("[^a-z0-9-]", "", key_for(name))[:24].strip("-")
    return f"{stem or 'pack'}-{row[:4]}"


def begin(store: Store, ruleset: Ruleset, name: str, seed: str) -> str:
    """Its row's id, which is the same for the same seed."""
    row = digest(seed + ruleset.id + name)
    work = Work(_pack_id(name, row), {"name": name})
    packs = PackDrafts(store.folder)
    packs.begin(row, Pack(source_of(work, ruleset.id, {}, {})), work.text)
    packs.library.restore(row)
    return row


def revision_of(store: Store, id_: str) -> str:
    try:
        row = PackDrafts(store.folder).row(id_)
    except Missing:
        return ""
    return "" if row.is_deleted else digest(drafts.stored_text(row))


def save(draft: Draft, revision: str, revive: bool = False) -> Standing:
    """Over the version that has this revision, and no other."""
    packs, row, ahead = PackDrafts(draft.store.folder), draft.row, draft.revision != revision
    stored = digest(drafts.stored_text(row))
    try:
        if row.is_deleted and not revive:
            return Standing(revision, "", "deleted", ahead=ahead)
        if row.is_deleted:
            packs.library.restore(row.id)
        # It may be there already, if the reply to this edit was lost.
        if stored == draft.revision:
            return Standing(stored, stored)
        if stored == revision and packs.swap(row, draft.pack, draft.text, draft.named_blobs):
            return Standing(draft.revision, draft.revision)
        return Standing(revision, revision_of(draft.store, row.id), "overtaken", ahead=ahead)
    except BadInput as error:
        return Standing(revision, revision, "disk", error.problem.message, ahead)


def save_apart(draft: Draft) -> str:
    """As another pack, with copies of its quests. Returns its row's id."""
    row, name = digest(draft.row.id + draft.text), f"{draft.work.name[:190]} (copy)"
    old, new = draft.work.id, _pack_id(name, row)
    own = re.compile(rf"(?<![\w]){re.escape(old)}(?=:\w)")
    work = read(own.sub(new, draft.text))
    work.id, work.head["name"], work.quests = new, name, {}
    scenarios, blobs = draft.ruleset.scenarios, dict(draft.named_blobs)
    for path in filter(draft.quest_text, draft.work.quests):
        scenario = scenarios.read(own.sub(new, draft.quest_text(path)))
        needs = tuple(each for each in scenario.packs if each != old)
        content = scenarios.write(replace(scenario, packs=needs)).encode()
        work.quests[path], work.files[path] = "", pictures.digest(content)
        blobs[work.files[path]] = content
    empty = draft.row._replace(pack=Pack(source_of(work, draft.ruleset.id, {}, {})))
    copy = Draft(draft.store, empty, work, draft.others, blobs)
    PackDrafts(draft.store.folder).begin(row, copy.pack, copy.text, blobs)
    return row
