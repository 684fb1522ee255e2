"""Writing what the table has made of a note into the library's quest."""

from typing import Any

from msgspec.structs import replace

from undercroft.core.files.problems import BadInput, errors_in
from undercroft.core.match.corrections import Steps
from undercroft.core.match.notes import Query
from undercroft.core.screen.message import say
from undercroft.server.data import scenario_library
from undercroft.server.data.scenario_library import Quest
from undercroft.server.data.store import Store

_TRIES = 5  # the editor, or another table, may be writing too


def quest_of(store: Store, kept: str) -> Quest:
    return scenario_library.find(store, scenario_library.own_ref(kept), unfinished=True)


def query(quest: Quest, key: str) -> Query | None:
    queries = quest.ruleset.notes.queries(quest.scenario) if quest.ruleset.notes else ()
    return next((each for each in queries if each.key == key), None)


def answered(quest: Quest, key: str, steps: Steps | None) -> Any:
    """The scenario as it would be. Raises BadInput if it would have an error that it has not."""
    scenarios, notes = quest.ruleset.scenarios, quest.ruleset.notes
    assert notes
    scenario = notes.answered(quest.scenario, key, steps)
    if errors := errors_in(scenarios.check(scenario)):
        had = {each.message for each in errors_in(scenarios.check(quest.scenario))}
        if new := [each.message for each in errors if each.message not in had]:
            raise BadInput("", say("The quest could then not be played: {cause}.", cause=new[0]))
    return scenario


def answer(store: Store, kept: str, key: str, steps: Steps | None) -> None:
    """With None, the note is left to the table again. All else stays as the library has it now."""
    for _ in range(_TRIES):
        old, quest = store.quest(kept), quest_of(store, kept)
        text = quest.ruleset.scenarios.write(answered(quest, key, steps))
        if text == old.text or store.swap_quest(old, replace(old, text=text)):
            return
    raise BadInput("", say("The quest is being changed just now. Try again."))
