"""The verbs that change the map, and the furniture and traps that they or a quest put on it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from undercroft.core.content.effects import Effect
from undercroft.core.content.entry import Data, names
from undercroft.core.screen.message import Text, listed, say
from undercroft.games.heroquest.board import XY, Facing
from undercroft.games.heroquest.vocabulary.terms import Dice

if TYPE_CHECKING:
    from undercroft.games.heroquest.bots.estimate import Estimate
    from undercroft.games.heroquest.catalogue import Catalogue
    from undercroft.games.heroquest.rules.abilities import Use


class Piece(Data, frozen=True, kw_only=True):
    kind: Annotated[str, names("furniture")]
    at: XY  # its top left square
    facing: Facing | None = None  # east and west swap width and depth; a gateway faces its wall


class Trap(Data, frozen=True, kw_only=True):
    kind: Annotated[str, names("traps")]
    at: XY  # for furniture, any square of the piece
    also: Annotated[
        tuple[XY, ...], Meta(title="Its other squares", description="For one that covers several.")
    ] = ()
    damage: Dice = 1  # furniture only: the Body Points lost, unless `dice` is set
    dice: Dice = 0  # furniture only: combat dice, at a Body Point for each skull
    text: str = ""
    letter: str = ""


Exits = Annotated[
    tuple[XY, ...],
    Meta(title="Leads to", description="One square; 2, 3 or 6 for a red die; or 11 for two."),
]


class Patch(Data, frozen=True, kw_only=True):
    """Some terrain of one kind. If that leads elsewhere, two squares with no `to` are a pair."""

    kind: Annotated[str, names("terrain")]
    at: tuple[XY, ...] = ()
    areas: Annotated[
        tuple[XY, ...], Meta(title="Whole rooms", description="A square of each room or corridor.")
    ] = ()
    facing: Annotated[Facing | None, Meta(description="The way that it slides or moves.")] = None
    to: Exits = ()
    letter: str = ""


def places(squares: Iterable[XY]) -> Text:
    return listed(str(list(each)) for each in squares)


class OnMap(Effect, frozen=True, kw_only=True):
    def value(self, estimate: "Estimate") -> float:
        return 0  # what it is good for hangs on the unseen map


class OnSquares(OnMap, frozen=True, kw_only=True):
    at: tuple[XY, ...]

    def check(self, ability: Any) -> str:
        return "" if self.at else "it needs a square: add at = [x, y]"


class OnDoors(OnSquares, frozen=True, kw_only=True):
    """`at` is both squares of one door, or any square of several."""


class Reveal(OnSquares, frozen=True, kw_only=True, tag="reveal"):
    def apply(self, use: "Use") -> None:
        use.on_map.reveal(self.at)

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("Reveal what is at {place}.", place=places(self.at))


class Open(OnDoors, frozen=True, kw_only=True, tag="open"):
    def apply(self, use: "Use") -> None:
        use.on_map.open(self.at)

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("Open the door at {place}.", place=places(self.at))


class Lock(OnDoors, frozen=True, kw_only=True, tag="lock"):
    def apply(self, use: "Use") -> None:
        use.on_map.lock(self.at)

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("Shut and lock the door at {place}.", place=places(self.at))


class Unlock(OnDoors, frozen=True, kw_only=True, tag="unlock"):
    def apply(self, use: "Use") -> None:
        use.on_map.unlock(self.at)

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("Unlock the door at {place}.", place=places(self.at))


class KeepShut(OnMap, frozen=True, kw_only=True, tag="shut"):
    """The door that is being tried."""

    def apply(self, use: "Use") -> None:
        use.keeps_shut = True

    def check(self, ability: Any) -> str:
        return (
            "" if ability.when == "open" else 'shut works only where when = "open"; use lock here'
        )

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("Keep the door shut.")


class Block(OnSquares, frozen=True, kw_only=True, tag="block"):
    def apply(self, use: "Use") -> None:
        use.on_map.block(self.at)

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("Block {place}.", place=places(self.at))


class Remove(OnSquares, frozen=True, kw_only=True, tag="remove"):
    def apply(self, use: "Use") -> None:
        use.on_map.remove(self.at)

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("Remove what is at {place}.", place=places(self.at))


class AddPiece(Piece, OnMap, frozen=True, kw_only=True, tag_field="do", tag="piece"):
    def apply(self, use: "Use") -> None:
        use.on_map.furnish(self)

    def describe(self, catalogue: "Catalogue") -> Text:
        kind = catalogue.furniture.get(self.kind)
        piece = kind.noun("a") if kind else catalogue.noun(self.kind, "a")
        return say("Add {piece} at {place}.", piece=piece, place=places([self.at]))


class AddTrap(Trap, OnMap, frozen=True, kw_only=True, tag_field="do", tag="trap"):
    def apply(self, use: "Use") -> None:
        use.on_map.lay_trap(self)

    def describe(self, catalogue: "Catalogue") -> Text:
        kind = catalogue.traps.get(self.kind)
        trap = kind.called("a") if kind else catalogue.noun(self.kind, "a")
        return say("Hide {trap} at {place}.", trap=trap, place=places([self.at, *self.also]))


MapEffect = Reveal | Open | Lock | Unlock | KeepShut | Block | Remove | AddPiece | AddTrap
