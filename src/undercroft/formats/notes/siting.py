"""Puts what a note means on the board, if the board has just the thing that it speaks of."""

from msgspec.structs import asdict, replace

from undercroft.core.files.text import slug
from undercroft.formats.bestiary import BESTIARY
from undercroft.formats.notes.foes import SORCERER, Foe
from undercroft.formats.notes.goods import MOST, Goods
from undercroft.formats.notes.wording import Sentence, key
from undercroft.formats.printed import BASE, BOARD
from undercroft.games.heroquest.scenario.own_fixtures import OwnDoor, OwnTerrain
from undercroft.games.heroquest.scenario.schema import (
    XY,
    Monster,
    Quest,
    Stats,
    Thing,
)
from undercroft.games.heroquest.scenario.survey import Survey, footprint

Saved = tuple[Quest, dict[str, Thing], list[tuple[str, str, str]]]


def _steps(a: XY, b: XY) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _nearest(distances: list[int], within: int) -> int | None:
    """Its index, if there is no doubt of it."""
    least = min(distances, default=within + 1)
    return distances.index(least) if least <= within and distances.count(least) == 1 else None


class Site:
    """One board. Each method returns the sentences that it has turned into play."""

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

    def cast(self, foe: Foe, letter: str, at: XY, refuge: XY | None) -> list[Sentence]:
        """On an X it is a new figure; on another letter, one that is drawn in its room."""
        monsters = list(self.quest.monsters)
        if foe.name and any(each.name == foe.name for each in monsters):
            return []
        if len(foe.loot.items) > MOST or foe.loot.gold > 1_000_000:
            return []
        index = self._drawn(foe, letter, at)
        if index is not None:
            monster = monsters.pop(index)
        elif stats := self._new(foe, letter, at):
            monster, index = Monster(at=at, **asdict(stats)), len(monsters)
        else:
            return []
        changes, told = dict(foe.changes), foe.told
        if "escape" in changes.get("spells", ()):
            if refuge and BOARD.mask(refuge) & self.survey.floor:
                changes["escape"] = refuge
            else:
                changes["spells"] = tuple(each for each in changes["spells"] if each != "escape")
                told = [each for each in told if "escape" not in each.said.lower()]
        loot = {"gold": foe.loot.gold, "items": self.items(foe.loot, letter)}
        monsters.insert(index, replace(monster, name=foe.name, letter=letter, **changes, **loot))
        self.quest = replace(self.quest, monsters=tuple(monsters))
        return told

    def _drawn(self, foe: Foe, letter: str, at: XY) -> int | None:
        room = BOARD.room_at(BOARD.grid.square(*at))
        wanted = {foe.kind, key(BESTIARY[foe.kind].kind)} if foe.kind in BESTIARY else set()
        if foe.kind in BESTIARY and BESTIARY[foe.kind].species:
            wanted = {foe.kind}
        near = {
            index: _steps(each.at, at)
            for index, each in enumerate(self.quest.monsters)
            if not each.letter
            and (
                each.at == at or (letter != "X" and BOARD.mask(each.at) & (room or BOARD.area(at)))
            )
            and (key(each.kind) in wanted or not foe.kind)
        }
        is_alone = room and len(near) == 1 and (foe.kind or foe.is_introduced)
        found = _nearest(
            list(near.values()), BOARD.grid.width * 2 if is_alone else int(bool(foe.kind))
        )
        return None if found is None else list(near)[found]

    def _new(self, foe: Foe, letter: str, at: XY) -> Stats | None:
        taken = BOARD.mask(*(each.at for each in self.quest.monsters))
        stairs = any(footprint(BASE, each) & BOARD.mask(at) for each in self.quest.pieces)
        is_whole = {"attack", "defend", "body"} <= foe.changes.keys()
        is_alone = foe.name and foe.is_introduced and not taken & BOARD.area(at)
        if (
            stairs
            or not BOARD.mask(at) & self.survey.free & ~taken
            or not (letter == "X" or is_alone)
        ):
            return None
        if foe.kind in BESTIARY:
            return BESTIARY[foe.kind]
        if not is_whole or not foe.name:
            return None
        return Stats(kind=SORCERER)
