"""A quest's map as masks: what is solid, and where the heroes can get to."""

from undercroft.games.heroquest import state
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.scenario import patches
from undercroft.games.heroquest.scenario.schema import XY, Piece, Quest, Trap
from undercroft.space.grid import Mask, squares_in, union


def set_out(catalogue: Catalogue, piece: Piece) -> state.Piece:
    at = catalogue.board.grid.square(*piece.at)
    return state.Piece(piece.kind, at, piece.facing, catalogue.key)


def laid(catalogue: Catalogue, trap: Trap) -> list[state.Trap]:
    squares = catalogue.board.mask(trap.at, *trap.also)
    return [
        state.Trap(trap.kind, at, catalogue_key=catalogue.key, others=squares ^ 1 << at)
        for at in squares_in(squares)
    ]


def size(catalogue: Catalogue, piece: Piece) -> tuple[int, int]:
    return catalogue.furniture[piece.kind].size(piece.facing)


def footprint(catalogue: Catalogue, piece: Piece) -> Mask:
    return catalogue.board.grid.box(*piece.at, *size(catalogue, piece))


def is_whole(catalogue: Catalogue, piece: Piece) -> bool:
    """On the board, with no wall through it."""
    (width, depth), squares = size(catalogue, piece), footprint(catalogue, piece)
    return catalogue.board.walls.flood(squares & -squares, squares).bit_count() == width * depth


class Survey:
    """Of a quest whose kinds are known and whose squares are on the board."""

    def __init__(self, quest: Quest) -> None:
        self.quest, self.catalogue, self.board = quest, quest.catalogue, quest.board
        mask, kinds = self.board.mask, self.catalogue.furniture
        self.rock: Mask = self.board.rock_in(quest.map)
        self.blocks = mask(*quest.blocks)
        self.solid_pieces = [piece for piece in quest.pieces if kinds[piece.kind].blocks]
        self._footprints = [(self.footprint(piece), piece) for piece in self.solid_pieces]
        self.furniture = union(squares for squares, _ in self._footprints)
        self.floor = self.board.everywhere & ~self.rock & ~self.blocks & ~self.furniture
        secret = [door for door in quest.doors if door.secret or door.hidden]
        hatches = mask(*(side for door in secret for side in (door.a, door.b)))
        # Furniture that hides a secret door gives way when the door is found, as does what breaks.
        self.sliding = union(squares for squares, _ in self._footprints if squares & hatches)
        self.sliding |= union(it for it, piece in self._footprints if kinds[piece.kind].body)
        self.patches = [
            patch
            for each in quest.terrain
            for squares in [patches.covered(self.board, each) & ~self.rock]
            for patch in patches.laid(self.catalogue, each, squares)
        ]
        self.barred = union(it.squares for it in self.patches if it.is_an_obstacle)
        self.traps = mask(*(at for trap in quest.traps for at in (trap.at, *trap.also)))
        self.monsters = mask(*(monster.at for monster in quest.monsters))
        captives = mask(*(captive.at for captive in quest.captives))
        self.free = self.floor & ~self.barred & ~self.traps & ~self.monsters & ~captives
        self.edges = self.board.with_doors((d.a, d.b) for d in quest.doors if not (d.false or d.to))

    def footprint(self, piece: Piece) -> Mask:
        return footprint(self.catalogue, piece)

    def reach(self, start: Mask) -> Mask:
        """On foot, with every door open and every monster slain."""
        return self.edges.flood(start & self.floor, self.floor | self.sliding)

    def near(self, start: Mask) -> Mask:
        """On foot, with no door opened."""
        return self.board.walls.flood(start & self.floor, self.floor)

    def obstacle(self, squares: Mask) -> str:
        """What keeps a figure off one of these squares, if anything."""
        for solid, words in (
            (self.rock, "in solid rock"),
            (self.blocks, "on a blocked square"),
            (self.furniture, "on furniture"),
            (self.barred, "on terrain that cannot be crossed"),
        ):
            if squares & solid:
                return words
        return ""

    def piece_at(self, square: XY) -> Piece | None:
        wanted = self.board.mask(square)
        return next((piece for squares, piece in self._footprints if squares & wanted), None)

    def approach(self, square: XY) -> Mask:
        """Where a hero stands to take what lies here (HQ-LOOT-6, HQ-LOOT-7)."""
        piece, here = self.piece_at(square), self.board.mask(square)
        if piece is None:
            return (here | self.edges.beside(here)) & self.floor
        return set_out(self.catalogue, piece).approach & self.floor

    def searched_from(self, square: XY) -> Mask:
        """Where a search of this square's area can be made (HQ-FIND-3)."""
        through = self.board.area(square) & ~self.rock & ~self.blocks
        return self.board.walls.flood(self.board.mask(square), through) & self.floor
