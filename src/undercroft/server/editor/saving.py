"""Between a tab's version of a draft and the library's. A tab works on while it cannot save."""

from contextlib import suppress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.files.problems import BadInput, Problem, errors_in
from undercroft.core.files.text import digest
from undercroft.server.data.rows import successive_ids
from undercroft.server.data.store import LibraryQuest, Missing, Store
from undercroft.server.editor import drafts
from undercroft.server.editor.drafts import Draft


class Standing(Struct, frozen=True):
    """A revision is a digest of the text; "" stands for no stored quest."""

    revision: str  # the one that the tab's version was last saved as
    stored: str  # the library's
    obstacle: Literal["", "overtaken", "deleted", "disk"] = ""
    cause: str = ""  # the disk's
    ahead: bool = False  # the tab has changes that the library lacks


def free_id(store: Store, seed: str) -> str:
    """The same for the same seed, until that quest is deleted."""
    deleted = {quest for quest, _, _ in store.library.deleted()}
    return next(each for each in successive_ids(digest(seed)) if each not in deleted)


def stored(store: Store, quest: str) -> Draft:
    kept = store.quest(quest)
    return drafts.read(kept.ruleset, kept.text, drafts.packs_in(store, kept.ruleset))


def revision_of(store: Store, quest: str) -> str:
    with suppress(Missing):
        return digest(store.quest(quest).text)
    return ""


def save(store: Store, quest: str, draft: Draft, revision: str, revive: bool = False) -> Standing:
    """Over the version that has this revision, and no other."""
    ahead = draft.revision != revision
    try:
        if revive:
            with suppress(Missing):  # it has left the bin, so this tab has the last of it
                store.restore_quest(quest)
        if revive or not revision:
            store.begin_quest(draft.ruleset.id, draft.name, draft.text, _errors(draft), quest)
        kept = store.quest(quest)
        # It may be there already, if the reply to this edit was lost.
        if kept.text == draft.text or (digest(kept.text) == revision and _swap(store, kept, draft)):
            return Standing(draft.revision, draft.revision)
        return Standing(revision, digest(kept.text), "overtaken", ahead=ahead)
    except Missing:
        return Standing(revision, "", "deleted", ahead=ahead)
    except BadInput as error:
        return Standing(revision, revision, "disk", error.problem.message, ahead)


def save_apart(store: Store, quest: str, draft: Draft) -> str:
    """As a copy, whose id it returns."""
    copy = drafts.copy(draft.ruleset, draft.scenario, draft.packs)
    apart = free_id(store, quest + copy.text)
    return store.begin_quest(copy.ruleset.id, copy.name, copy.text, _errors(copy), apart)


def _swap(store: Store, kept: LibraryQuest, draft: Draft) -> bool:
    """False if it has been changed since `kept` was read. What its import said stays with it."""
    before = drafts.read(kept.ruleset, kept.text, draft.packs)
    mended = [each for each in before.problems if each not in draft.problems]
    remarks = [each for each in kept.problems if each.level != "error" and each not in mended]
    new = replace(kept, name=draft.name, text=draft.text, problems=[*_errors(draft), *remarks])
    return store.swap_quest(kept, new)


def _errors(draft: Draft) -> list[Problem]:
    return errors_in(draft.problems)
