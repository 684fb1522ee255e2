"""The verbs that lay, lift and shift terrain, and the one that trips a figure."""

from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from undercroft.core.content.entry import names
from undercroft.core.screen.message import Text, say, say_count, sentences
from undercroft.games.heroquest.board import XY, Facing
from undercroft.games.heroquest.vocabulary.quest_map import OnMap, Patch, places
from undercroft.games.heroquest.vocabulary.verbs import OnFigures

if TYPE_CHECKING:
    from undercroft.games.heroquest.bots.estimate import Estimate
    from undercroft.games.heroquest.catalogue import Catalogue
    from undercroft.games.heroquest.rules.abilities import Use

EXITS = (1, 2, 3, 6, 11)
TO_A_ROLL = "to needs 1 square; or 2, 3 or 6, for a red die; or 11, for two"
_FACING = {
    "north": say("north"),
    "east": say("east"),
    "south": say("south"),
    "west": say("west"),
}
_A_LOST_MOVE = 0.2  # Body Points


def _called(catalogue: "Catalogue", kind: str) -> Text:
    if not kind:
        return say("the terrain")
    entry = catalogue.terrain.get(kind)
    return entry.called("the") if entry else catalogue.noun(kind, "the")


class Lay(Patch, OnMap, frozen=True, kw_only=True, tag_field="do", tag="lay"):
    """With no square, under the user."""

    def apply(self, use: "Use") -> None:
        use.on_floor.lay(self, use.spot or 1 << use.user.at)

    def value(self, estimate: "Estimate") -> float:
        return estimate.terrain(self)

    def check(self, ability: Any) -> str:
        return TO_A_ROLL if self.to and len(self.to) not in EXITS else ""

    def describe(self, catalogue: "Catalogue") -> Text:
        terrain, squares = _called(catalogue, self.kind), places((*self.at, *self.areas))
        if not squares:
            return say("{Terrain} is left there.", terrain=terrain)
        return say("Lay {terrain} at {place}.", terrain=terrain, place=squares)


class OnTerrain(OnMap, frozen=True, kw_only=True):
    kind: Annotated[str, names("terrain"), Meta(description="If none, any kind.")] = ""
    at: Annotated[tuple[XY, ...], Meta(description="If none, wherever it is.")] = ()

    def check(self, ability: Any) -> str:
        return "" if self.kind or self.at else "it needs a kind, or a square: add at = [x, y]"

    def _meant(self, catalogue: "Catalogue") -> Text:
        terrain = _called(catalogue, self.kind)
        where = say("{terrain} at {place}", terrain=terrain, place=places(self.at))
        return where if self.at else terrain


class Lift(OnTerrain, frozen=True, kw_only=True, tag="lift"):
    def apply(self, use: "Use") -> None:
        use.on_floor.lift(self.kind, self.at)

    def value(self, estimate: "Estimate") -> float:
        return estimate.terrain(self)

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("Take away {terrain}.", terrain=self._meant(catalogue))


class Shift(OnTerrain, frozen=True, kw_only=True, tag="shift"):
    facing: Annotated[Facing | None, Meta(description="If none, as it faces.")] = None
    by: Annotated[int, Meta(ge=0, le=64, description="Squares that it moves at once.")] = 0

    def apply(self, use: "Use") -> None:
        use.on_floor.shift(self.kind, self.at, self.facing, self.by)

    def value(self, estimate: "Estimate") -> float:
        return estimate.terrain(self)

    def describe(self, catalogue: "Catalogue") -> Text:
        terrain = self._meant(catalogue)
        turn = say(
            "Turn {terrain} to the {way}.", terrain=terrain, way=_FACING[self.facing or "north"]
        )
        move = say_count(
            "Move {terrain} {count} square.", "Move {terrain} {count} squares.", self.by
        )
        said = sentences(
            turn if self.facing else "", move.given(terrain=terrain) if self.by else ""
        )
        return said or say("Set {terrain} moving.", terrain=terrain)


class Halt(OnFigures, frozen=True, kw_only=True, tag="halt"):
    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.on_floor.halt(figure)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("{Who} moves no further this turn."))

    def value(self, estimate: "Estimate") -> float:
        sides = (-1 if each.who.is_hero else 1 for each in estimate.figures(self.on))
        return estimate.for_the_heroes(_A_LOST_MOVE * sum(sides))


FloorEffect = Lay | Lift | Shift | Halt
