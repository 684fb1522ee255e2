"""A board, as its notes add to it."""

from msgspec.structs import replace

from undercroft.core.files.text import slug
from undercroft.formats.notes.goods import Goods
from undercroft.games.heroquest.scenario.own_fixtures import OwnDoor, OwnTerrain
from undercroft.games.heroquest.scenario.schema import (
    Quest,
    Thing,
)
from undercroft.games.heroquest.scenario.survey import Survey

Saved = tuple[Quest, dict[str, Thing], list[tuple[str, str, str]]]


class Site:
    """One board, and the things that its notes hand out."""

    def __init__(self, quest: Quest, things: dict[str, Thing]) -> None:
        self.quest, self.survey, self._things = quest, Survey(quest), things
        self._found: list[tuple[str, str, str]] = []  # the letter, the id by its name, and its id

    def items(self, goods: Goods, letter: str) -> tuple[str, ...]:
        """Their ids, once the quest has their things. Two notes' keys are two, even of one name."""
        ids = {}
        for thing in goods.things:
            is_a_key = thing.id in goods.keys
            ids[thing.id] = f"{thing.id}-{letter.lower()}".strip("-") if is_a_key else thing.id
            self._things[ids[thing.id]] = replace(thing, id=ids[thing.id])
            self._found.append((letter, thing.id, ids[thing.id]))
        return tuple(ids.get(item, item) for item in goods.items)

    def found(self, name: str, letter: str) -> str:
        """The id of the one thing of that name that a note hands out; else blank."""
        words = {*slug(name).split("-")}
        here = [each for each in self._found if letter in ("", each[0])]
        ids = {id_ for _, named, id_ in here if words <= {*named.split("-")}}
        ids = ids or {id_ for _, named, id_ in here if letter and id_ != named}
        return ids.pop() if len(ids) == 1 else ""

    def define(self, section: str, kind: OwnDoor | OwnTerrain) -> None:
        """Every board is handed the quest's kinds, and `kinds` gathers them again."""
        own = (each for each in getattr(self.quest, section) if each.id != kind.id)
        self.quest = replace(self.quest, **{section: (*own, kind)})

    def saved(self) -> Saved:
        return self.quest, dict(self._things), list(self._found)

    def restore(self, saved: Saved) -> None:
        self.quest, things, found = saved
        self._things.clear()
        self._things.update(things)
        self._found = list(found)
