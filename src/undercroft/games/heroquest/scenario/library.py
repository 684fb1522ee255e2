"""The built-in quests."""

from functools import cache

from undercroft.core.ruleset import Cover
from undercroft.games.heroquest.catalogue import CONTENT
from undercroft.games.heroquest.scenario.reader import read
from undercroft.games.heroquest.scenario.schema import Quest

FIRST = "ferrymans-cellar"


@cache
def built_in() -> dict[str, Quest]:
    """In playing order: each names the next."""
    quests, name = {}, FIRST
    while name:
        quests[name] = read((CONTENT / "scenarios" / f"{name}.toml").read_text(encoding="utf-8"))
        name = quests[name].next
    return quests


def cover(quest: Quest) -> Cover:
    return Cover(quest.name, quest.story, quest.difficulty, quest.next)
