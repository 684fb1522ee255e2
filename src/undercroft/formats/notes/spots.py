"""A note's place on a board, and what its words point at there."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from msgspec.structs import replace

from undercroft.formats.notes.happenings import Doorway
from undercroft.formats.notes.meanings import Unplayable
from undercroft.formats.notes.siting import Site
from undercroft.games.heroquest.scenario.schema import VERSION, XY, Door, Piece, Quest
from undercroft.space.grid import Mask

_ALIKE = {  # authors call these by each other's names
    "table": ("table", "alchemists-bench", "sorcerers-table"),
    "alchemists-bench": ("alchemists-bench", "sorcerers-table", "table"),
    "rack": ("weapons-rack", "rack"),
}


def steps(a: XY, b: XY) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


@dataclass
class Spot:
    """A letter counts once in a room, however often it is drawn there."""

    site: Site
    letter: str
    marks: Sequence[XY]  # none for a note on the whole quest
    all: Sequence["Spot"] = field(default=(), repr=False)  # of the file
    solo: str = ""  # the kind of hero that the file is written for, and so any hero
    language: str = "en"

    @property
    def at(self) -> XY:
        if not self.marks:
            raise Unplayable
        return self.marks[0]

    @property
    def area(self) -> Mask:
        return self.site.quest.board.area(self.at)

    @property
    def room(self) -> Mask:
        """Nothing in a corridor."""
        board = self.site.quest.board
        return board.room_at(board.grid.square(*self.at))

    def holds(self, *squares: XY) -> bool:
        return bool(self.site.quest.board.mask(*squares) & self.area)

    def squares(self, mask: Mask) -> tuple[XY, ...]:
        return tuple(self.site.quest.board.points(mask))

    def add(self, **more: Sequence[Any]) -> None:
        """To the board's lists."""
        quest = self.site.quest
        self.site.quest = replace(quest, **{k: (*getattr(quest, k), *v) for k, v in more.items()})

    def lettered(self, letter: str) -> list["Spot"]:
        return [each for each in self.all if each.letter == letter and each.site is self.site]

    def named(self, letter: str) -> "Spot":
        """The one place with that letter; this one, if none is given."""
        found = [self] if letter in ("", self.letter) else self.lettered(letter)
        if len(found) != 1:
            raise Unplayable
        return found[0]

    def pieces(self, kind: str) -> list[Piece]:
        """Those in its room, the nearest first."""
        survey = self.site.survey
        here = [each for each in self.site.quest.pieces if survey.footprint(each) & self.area]
        here.sort(key=self._distance)
        if kind == "any":
            return [each for each in here if not self._distance(each)]
        alike = ([it for it in here if it.kind == each] for each in _ALIKE.get(kind, (kind,)))
        return next(filter(None, alike), [])

    def piece(self, kind: str) -> Piece | None:
        """If there is no doubt which."""
        found = self.pieces(kind)
        is_tied = found[1:] and self._distance(found[0]) == self._distance(found[1])
        return None if is_tied or not found else found[0]

    def _distance(self, piece: Piece) -> int:
        return min(steps(self.at, at) for at in self.squares(self.site.survey.footprint(piece)))

    def doors(self, doorway: Doorway) -> list[Door]:
        spots = self.lettered(doorway.letter) if doorway.letter else [self]
        found = [door for spot in spots for door in spot._doors(doorway)]
        if not found:
            raise Unplayable
        return list(dict.fromkeys(found))

    def _doors(self, doorway: Doorway) -> list[Door]:
        doors = [each for each in self.site.quest.doors if each.secret or not doorway.is_secret]
        doors = [each for each in doors if not each.to]
        mask, room = self.site.quest.board.mask, self.room
        own = [each for each in doors if mask(each.a, each.b) & room]
        plain = [each for each in own if each.secret == doorway.is_secret]
        if doorway.is_all and plain:
            return plain
        beside = [_nearest(doors, at) for at in self.marks]
        if all(beside):
            return list(filter(None, beside))
        if len(plain) == 1 and not doorway.is_many:
            return plain
        raise Unplayable


def _nearest(doors: list[Door], at: XY) -> Door | None:
    distances = [min(steps(at, each.a), steps(at, each.b)) for each in doors]
    least = min(distances, default=2)
    return doors[distances.index(least)] if least <= 1 and distances.count(least) == 1 else None


@cache
def nowhere() -> Spot:
    """For words that name no place, and none of a quest's own things."""
    return Spot(Site(Quest(version=VERSION, game="heroquest", name="nowhere"), {}), "", ())


def sides(doors: Sequence[Door]) -> tuple[XY, ...]:
    return tuple(at for door in doors for at in (door.a, door.b))
