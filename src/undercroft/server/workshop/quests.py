"""A pack's quests. Each is edited as a quest of the library, which the pack then reads."""

from itertools import count
from typing import Any

from msgspec.structs import replace

from undercroft.core.files.problems import BadInput, errors_in
from undercroft.core.files.text import digest
from undercroft.formats.opening import Opened
from undercroft.formats.pack.reader import MAX_SCENARIOS
from undercroft.server.data.store import tidy_name
from undercroft.server.editor.saving import free_id
from undercroft.server.editor.typed import gone
from undercroft.server.workshop.drafts import Draft
from undercroft.server.workshop.entries import key_for


def new(draft: Draft, name: str) -> tuple[Draft, str]:
    """With the library's id for it."""
    if not draft.ruleset.palette:
        raise gone()
    path = _free_path(draft, name := tidy_name(name))
    quest = _begin(draft, path, replace(draft.ruleset.palette.blank(), name=name))
    return _linked(draft, path, quest), quest


def put_in(draft: Draft, quest: str) -> Draft:
    if not (kept := draft.library.get(quest)):
        raise gone()
    if quest in draft.work.quests.values():
        return draft
    path, scenarios = _free_path(draft, kept.name), draft.ruleset.scenarios
    text = scenarios.write(_needing(draft, scenarios.read(kept.text)))
    draft.store.swap_quest(kept, replace(kept, text=text))
    return _linked(draft, path, quest)


def in_the_library(draft: Draft, path: str) -> tuple[Draft, str]:
    if path not in draft.work.quests:
        raise gone()
    if (quest := draft.work.quests[path]) not in draft.library:
        quest = _begin(draft, path, draft.ruleset.scenarios.read(draft.quest_text(path)))
    return _linked(draft, path, quest), quest


def taken_out(draft: Draft, path: str) -> Draft:
    """It stays in the library."""
    work = (
        in_the_library(draft, path)[0]
        if path in draft.work.quests and draft.quest_text(path)
        else draft
    ).copied()
    work.quests.pop(path, None)
    work.files.pop(path, None)
    return draft.of(work)


def _needing(draft: Draft, scenario: Any) -> Any:
    return replace(scenario, packs=tuple(dict.fromkeys([*scenario.packs, draft.work.id])))


def _begin(draft: Draft, path: str, scenario: Any) -> str:
    """Once, though the edit be sent twice."""
    ruleset, scenario = draft.ruleset, _needing(draft, scenario)
    opened = Opened.among(ruleset, scenario, [draft.playable.source, *draft.others])
    quest = free_id(draft.store, digest(draft.row.id + path + draft.text))
    name, text = ruleset.scenarios.cover(scenario).name, ruleset.scenarios.write(scenario)
    return draft.store.begin_quest(ruleset.id, name, text, errors_in(opened.problems), quest)


def _free_path(draft: Draft, name: str) -> str:
    if len(draft.work.quests) >= MAX_SCENARIOS:
        raise BadInput("", f"A pack may have at most {MAX_SCENARIOS} quests.")
    taken = set(map(draft.row.pack.id_of, draft.work.quests))
    stems = (f"{key_for(name) or 'quest'}-{n}".removesuffix("-1") for n in count(1))
    paths = (f"scenarios/{stem}.toml" for stem in stems)
    return next(each for each in paths if draft.row.pack.id_of(each) not in taken)


def _linked(draft: Draft, path: str, quest: str) -> Draft:
    work = draft.copied()
    work.quests[path] = quest
    return draft.of(work)
