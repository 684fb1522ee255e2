"""The actions that show, hide, move and remove what is drawn on the map."""

from msgspec.structs import asdict, replace

from undercroft.core.content.effects import SetFlag
from undercroft.formats.hquestbuilder.bestiary import Bestiary
from undercroft.formats.hquestbuilder.document import key_of
from undercroft.formats.hquestbuilder.layers import Layers
from undercroft.formats.printed import BOARD
from undercroft.games.heroquest.scenario.schema import XY, Piece
from undercroft.games.heroquest.scenario.survey import footprint, is_whole
from undercroft.games.heroquest.vocabulary.ability import AnyEffect, If
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_figures import (
    AddMonster,
    Leave,
    Teleport,
)
from undercroft.games.heroquest.vocabulary.quest_map import (
    AddPiece,
    AddTrap,
    Block,
    Lock,
    Open,
    Remove,
    Reveal,
    Unlock,
)


class Scenery:
    """Each action gives its steps, or None if there is nothing there for it to work on."""

    def __init__(self, layers: Layers, bestiary: Bestiary) -> None:
        self._layers, self._bestiary = layers, bestiary
        self._veiled: set[XY] = set()  # keys of what is not there at the start
        self._passing: set[XY] = set()  # keys of what a HIDE may take away
        self._moved: dict[XY, Piece] = {}
        self._roving: dict[XY, str] = {}  # names, by a square that a script puts them on

    def hide_at_first(self, at: XY) -> bool:
        layers = self._layers
        key, is_door = self._subject(at)
        if key and is_door:
            layers.doors[key] = replace(layers.doors[key], secret=True, hidden=True, open=False)
        elif key:
            self._veiled.add(key)
        return bool(key)

    def expect_hiding(self, at: XY) -> None:
        if key := self._subject(at)[0]:
            self._passing.add(key)

    def withhold(self) -> None:
        """Take off the layers what is hidden at first, once no step needs to look it up."""
        layers = self._layers
        for key in self._veiled:
            if layers.pieces.pop(key, None) and key in layers.traps:
                del layers.traps[key]
            elif not layers.blocks.pop(key, None):
                layers.monsters.pop(key, None)

    def open(self, at: XY) -> list[AnyEffect] | None:
        layers = self._layers
        if not (key := layers.door_at(at)):
            return [] if any(gate.at == at for gate in layers.gates) else None
        door = layers.doors[key]
        return [] if door.false else [Open(at=(door.a, door.b))]

    def show(self, at: XY) -> list[AnyEffect] | None:
        layers = self._layers
        key, is_door = self._subject(at)
        if key and is_door:
            door = layers.doors[key]
            sides = (door.a, door.b)
            unlock = [Unlock(at=sides)] if key in self._passing and not door.locked else []
            return [*unlock, Reveal(at=sides if door.secret else (at,))]
        if key and key in self._veiled | self._passing:
            return self._brought(key)
        if at in self._moved:
            return [AddPiece(**asdict(self._moved[at]))]
        return None if BOARD.mask(at) & layers.rock else [Reveal(at=(at,))]

    def _brought(self, key: XY) -> list[AnyEffect]:
        layers = self._layers
        if key in layers.pieces:
            trap = (
                [AddTrap(**asdict(layers.traps[key]))]
                if key in layers.traps.keys() & self._veiled
                else []
            )
            return [AddPiece(**asdict(layers.pieces[key])), *trap]
        if key in layers.blocks:
            return [Block(at=BOARD.points(layers.blocks[key] & ~layers.rock))]
        # The flag says that it differs from how it began, so that no monster comes twice.
        flag, is_veiled = f"changed:{key_of(key).lower()}", key in self._veiled
        stats = {name: getattr(layers.monsters[key], name) for name in AddMonster.__struct_fields__}
        comes = AddMonster(**stats)
        is_away = Condition(flag=flag, not_=is_veiled)
        return [If(if_=(is_away,), then=(SetFlag(flag=flag, to=int(is_veiled)), comes))]

    def hide(self, at: XY) -> list[AnyEffect] | None:
        """A door that has been seen cannot be unseen, so it is shut and locked."""
        layers = self._layers
        key, is_door = self._subject(at)
        if key and is_door:
            return [Lock(at=(layers.doors[key].a, layers.doors[key].b))]
        if key and key not in layers.pieces and key not in layers.blocks:
            gone = SetFlag(flag=f"changed:{key_of(key).lower()}", to=int(key not in self._veiled))
            return [gone, Remove(at=(layers.monsters[key].at,))]
        return self.remove(at)

    def remove(self, at: XY) -> list[AnyEffect] | None:
        layers = self._layers
        key, is_door = self._subject(at)
        if key and is_door:
            return [Remove(at=(layers.doors[key].a, layers.doors[key].b))]
        if key and key in layers.blocks:
            return [Remove(at=BOARD.points(layers.blocks[key]))]
        if key or at in layers.traps or at in self._moved:
            return [Remove(at=(layers.monsters[at].at if at in layers.monsters else at,))]
        return [Leave(on=self._roving[at])] if at in self._roving else None

    def move_piece(self, start: XY, end: XY) -> list[AnyEffect] | None:
        layers = self._layers
        key = layers.piece_at(start)
        if not (piece := layers.pieces[key] if key else self._moved.get(start)):
            return None
        x, y = piece.at
        moved = replace(piece, at=(x + end[0] - start[0], y + end[1] - start[1]))
        if (
            min(moved.at) < 0
            or not is_whole(layers.catalogue, moved)
            or footprint(layers.catalogue, moved) & layers.rock
        ):
            return None
        self._moved[end] = moved
        return [Remove(at=(start,)), AddPiece(**asdict(moved))]

    def move_monster(self, start: XY, end: XY) -> list[AnyEffect] | None:
        """A step picks its figure by name, so one of the rank and file gets a name of its own."""
        monsters = self._layers.monsters
        if start not in self._veiled and (monster := monsters.get(start)):
            name = monster.name or monster.species
            if not name:
                count = sum(each.species.startswith("Roving ") for each in monsters.values())
                number = f" {count + 1}" if count else ""
                name = f"Roving {self._bestiary.species(monster)}{number}"
                monsters[start] = replace(monster, species=name)
        elif not (name := self._roving.get(start, "")):
            return None
        self.expect_monster(end, name)
        return [Teleport(to=end, on=name)]

    def expect_monster(self, at: XY, name: str) -> None:
        self._roving[at] = name

    def _subject(self, at: XY) -> tuple[XY | None, bool]:
        """The key of what is meant, and whether it is a door. What has that very key is first."""
        layers = self._layers
        if at in layers.doors:
            return at, True
        covers = (key for key, squares in layers.blocks.items() if squares & BOARD.mask(at))
        key = at if at in layers.blocks else layers.piece_at(at) or next(covers, None)
        if key or at in layers.monsters:
            return key or at, False
        return (None, False) if at in layers.traps else (layers.door_at(at), True)
