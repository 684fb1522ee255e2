"""A quest in the making, which each stage of the generator adds to."""

from dataclasses import dataclass, field

from undercroft.core.content.generating import Recipe
from undercroft.games.heroquest.generator.floor import Floor, as_map
from undercroft.games.heroquest.generator.picker import Picker
from undercroft.games.heroquest.generator.stock import Stock
from undercroft.games.heroquest.generator.story import Story
from undercroft.games.heroquest.generator.tables import Level, Purpose, Size, tables
from undercroft.games.heroquest.scenario import schema
from undercroft.games.heroquest.scenario.schema import XY, Door, Monster, Note, Piece, Quest
from undercroft.games.heroquest.vocabulary.quest_map import Patch
from undercroft.space.grid import Mask, first_in


@dataclass
class Room:
    squares: Mask
    purpose: Purpose | None = None  # the start, the lair and the vault have their own
    pieces: list[Piece] = field(default_factory=list)
    monsters: list[Monster] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # read aloud as it comes into sight

    @property
    def chest(self) -> XY | None:
        return next((piece.at for piece in self.pieces if piece.kind == tables().props.chest), None)


class Builder:
    def __init__(
        self,
        stock: Stock,
        picker: Picker,
        story: Story,
        floor: Floor,
        size: Size,
        level: Level,
    ) -> None:
        self.picker, self.story, self.floor, self.size, self.level = (
            picker,
            story,
            floor,
            size,
            level,
        )
        self.stock, self.board = stock, floor.board
        self.catalogue = stock.catalogue.with_own({"boards": {"/1": floor.board}})
        self.start, self.lair = Room(floor.start), Room(floor.lair)
        self.vault = Room(floor.vault) if floor.vault else None
        own = floor.start | floor.lair | floor.vault
        # In the order of their danger: the farthest along the way comes last.
        self.between = sorted(
            (Room(room) for room in floor.rooms if not room & own),
            key=lambda room: floor.progress(room.squares),
        )
        self.solid: Mask = 0  # under furniture
        self.taken: Mask = floor.doorsteps  # no piece or figure may be added here
        self.doors = [
            Door(
                a=self.board.grid.xy(way.near),
                b=self.board.grid.xy(way.far),
                secret=way.secret,
                hidden=way.hidden,
            )
            for way in floor.ways
        ]
        self.sentries: list[Monster] = []
        self.starts: list[schema.Start] = []
        self.exit: list[XY] = []
        self.goals: list[schema.Goal] = []
        self.traps: list[schema.Trap] = []
        self.terrain: list[Patch] = []
        self.treasure: list[schema.Treasure] = []
        self.captives: list[schema.Captive] = []
        self.things: list[schema.Thing] = []
        self.notes: list[Note] = []
        self.triggers: list[schema.Trigger] = []

    @property
    def rooms(self) -> list[Room]:
        return [self.start, *self.between, *filter(None, [self.vault]), self.lair]

    def free(self, area: Mask) -> Mask:
        return area & ~self.solid & ~self.taken

    def spot(self, room: Room) -> XY:
        """A square of its floor, by which to name it."""
        middle = room.squares & ~self.solid & ~self.board.walls.beside(self.floor.doorsteps)
        return self.board.grid.xy(first_in(self.free(middle) or room.squares & ~self.solid))

    def gold(self, least: int, most: int) -> int:
        return self.picker.between(least, most) * self.level.gold // 500 * 5

    def quest(self, recipe: Recipe) -> Quest:
        story, rooms = self.story, self.rooms
        notes = [Note(at=self.spot(room), text=" ".join(room.lines)) for room in rooms]
        return Quest(
            version=schema.VERSION,
            game="heroquest",
            name=story.one_of(story.errand.titles),
            difficulty=f"{recipe.difficulty.capitalize()}, {recipe.length}",
            generated=recipe,
            story=story.introduction(),
            ending=story.ending(),
            reward=self.size.reward * self.level.gold // 100,
            board_id="" if self.board is self.stock.catalogue.board else self.board.id,
            plan="" if self.board.id else self.board.plan,
            map=as_map(self.floor),
            wandering=story.faction.ranks[0],
            starts=tuple(self.starts),
            exit=tuple(self.exit),
            goals=tuple(self.goals),
            blocks=self.board.points(self.floor.cave_ins),
            doors=tuple(self.doors),
            pieces=tuple(piece for room in rooms for piece in room.pieces),
            traps=tuple(self.traps),
            terrain=tuple(self.terrain),
            monsters=(*self.sentries, *(each for room in rooms for each in room.monsters)),
            treasure=tuple(self.treasure),
            captives=tuple(self.captives),
            things=tuple(self.things),
            breeds=story.faction.breeds,
            notes=(*notes, *self.notes),
            triggers=tuple(self.triggers),
        )
