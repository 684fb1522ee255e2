"""Puts what a note means on the board, if the board has just the thing that it speaks of."""

import re

from msgspec.structs import asdict, replace

from undercroft.formats.bestiary import BESTIARY
from undercroft.formats.notes.finds import CHEST, Find
from undercroft.formats.notes.foes import SORCERER, Foe
from undercroft.formats.notes.goods import MOST, Goods
from undercroft.formats.notes.locks import Lock
from undercroft.formats.notes.wording import Sentence, key
from undercroft.formats.printed import BASE, BOARD
from undercroft.games.heroquest.scenario.schema import (
    XY,
    Monster,
    Piece,
    Quest,
    Stats,
    Thing,
    Trap,
    Treasure,
)
from undercroft.games.heroquest.scenario.survey import Survey, footprint

_NAMED = {
    "cupboard": "cupboard",
    "bookcase": "bookcase",
    "tomb": "tomb",
    "throne": "throne",
    "fireplace": "fireplace",
    "rack": "weapons-rack",
    "bench": "alchemists-bench",
    "table": "table",
}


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
        self._keys: list[tuple[str, str, str]] = []  # the letter, the id by its name, and its id

    def _items(self, goods: Goods, letter: str) -> tuple[str, ...]:
        """Two notes' keys are two keys, even under one name."""
        ids = {}
        for thing in goods.things:
            ids[thing.id] = thing.id if thing.heals else f"{thing.id}-{letter.lower()}".strip("-")
            self._things[ids[thing.id]] = replace(thing, id=ids[thing.id])
            self._keys.append((letter, thing.id, ids[thing.id]))
        return tuple(ids.get(item, item) for item in goods.items)

    def _piece(self, told: list[Sentence], at: XY) -> Piece | None:
        text = "".join(each.text for each in told).lower()
        kinds = {kind for word, kind in _NAMED.items() if word in text}
        kinds = {"chest"} if CHEST.search(text) else kinds
        is_ours = "a trap:" in text or "a search for treasure finds" in text
        if is_ours and (piece := self.survey.piece_at(at)):  # our export letters the piece
            return piece
        pieces = [
            p for p in self.quest.pieces if p.kind in kinds and footprint(BASE, p) & BOARD.area(at)
        ]
        distances = [min(_steps(at, xy) for xy in BOARD.points(footprint(BASE, p))) for p in pieces]
        index = _nearest(distances, BOARD.grid.width)
        return None if index is None else pieces[index]

    def hide(self, find: Find, letter: str, at: XY) -> list[Sentence]:
        if BOARD.mask(at) & self.survey.blocks:
            return []
        quest, done = self.quest, []
        piece = self._piece([*find.warned, *find.told], at)
        if piece and find.harm:
            others = (
                trap for trap in quest.traps if not BOARD.mask(trap.at) & footprint(BASE, piece)
            )
            told = (
                find.warned[0].text.strip()
                if re.search("(?i)needle|gas|dart", find.warned[0].said)
                else ""
            )
            trap = Trap(kind="furniture", at=piece.at, damage=find.harm, text=told, letter=letter)
            quest, done = replace(quest, traps=(*others, trap)), [*find.warned]
        if find.goods != Goods() or find.empty:
            lies = piece.at if piece and not find.empty and self.survey.approach(piece.at) else None
            found = Treasure(
                at=lies,
                area=None if lies else at,
                gold=find.goods.gold,
                items=self._items(find.goods, letter),
                letter=letter,
            )
            quest, done = replace(quest, treasure=(*quest.treasure, found)), done + find.told
        self.quest = quest
        return done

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
        loot = {"gold": foe.loot.gold, "items": self._items(foe.loot, letter)}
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

    def fasten(self, lock: Lock, letter: str, marks: list[XY]) -> list[Sentence]:
        keys = {
            item
            for found_at, named, item in self._keys
            if lock.letter in ("", found_at)
            and lock.key in ("key", named)
            and named.endswith("key")
        }
        doors = list(self.quest.doors)
        if lock.key and len(keys) != 1:
            return []
        for at in marks:
            index = _nearest([min(_steps(at, d.a), _steps(at, d.b)) for d in doors], 1)
            if index is None or doors[index].open or doors[index].secret:
                return []
            opener = keys.copy().pop() if lock.key else ""
            doors[index] = replace(doors[index], key=opener, false=not opener, letter=letter)
        self.quest = replace(self.quest, doors=tuple(doors))
        return lock.told
