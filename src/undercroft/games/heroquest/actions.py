"""What a seat can do. `figure` is for the Dark Master, who names the monster that does it."""

from msgspec import Struct

from undercroft.space.grid import Square


class _Action(Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Claim(_Action, frozen=True):
    """This player takes the seat's hero."""

    player: str


class Buy(_Action, frozen=True):
    item: str
    to: str = ""  # another hero, for whom it is bought


class Hire(_Action, frozen=True):
    kind: str


class Ready(_Action, frozen=True):
    """Leave the armory; or begin, where the opening triggers wait for a player."""


class Draft(_Action, frozen=True):
    group: str


class RollMove(_Action, frozen=True):
    pass


class Move(_Action, frozen=True):
    """Along `path` (each square after the first, ending on `to`), or else by the safest way.

    A known trap in mid-path is jumped; one at the end is stepped on.
    """

    to: Square
    figure: str = ""
    path: tuple[Square, ...] = ()


class Open(_Action, frozen=True):
    a: Square
    b: Square


class Attack(_Action, frozen=True):
    target: str
    figure: str = ""
    weapon: str = ""  # an item's id; "" is bare hands, or a monster's own attack
    thrown: bool = False


class Cast(_Action, frozen=True):
    """A spell, or a power of the figure's own."""

    spell: str
    target: str = ""
    figure: str = ""
    door: tuple[Square, Square] | None = None  # if it may be aimed at one
    direction: str = ""  # of a line, unless that runs through the target: a key of COMPASS
    item: str = ""  # what is to be destroyed


class SearchTreasure(_Action, frozen=True):
    area: str


class SearchTraps(_Action, frozen=True):
    pass


class SearchDoors(_Action, frozen=True):
    pass


class Disarm(_Action, frozen=True):
    at: Square


class UsePiece(_Action, frozen=True):
    """Of furniture."""

    at: Square


class Smash(_Action, frozen=True):
    """Attack a piece of furniture."""

    at: Square


class Drink(_Action, frozen=True):
    item: str


class Use(_Action, frozen=True):
    """An item with an ability that is chosen, but for a potion."""

    item: str
    target: str = ""


class Give(_Action, frozen=True):
    """An item, or gold."""

    to: str
    item: str = ""
    gold: int = 0


class PickUp(_Action, frozen=True):
    pile: int


class Free(_Action, frozen=True):
    prisoner: str


class Leave(_Action, frozen=True):
    pass


class Cross(_Action, frozen=True):
    """Take the party through the passage that he stands on (HQ-QUEST-8)."""


class Abandon(_Action, frozen=True):
    """Give up a hero who is cut off (HQ-END-8)."""


class EndTurn(_Action, frozen=True):
    pass


class Concede(_Action, frozen=True):
    pass


Action = (
    Claim | Buy | Hire | Ready | Draft | RollMove | Move | Open | Attack | Cast
    | SearchTreasure | SearchTraps | SearchDoors | Disarm | Drink | Use | Give
    | PickUp | Free | Leave | Cross | Abandon | EndTurn | Concede | UsePiece | Smash
)  # fmt: skip
