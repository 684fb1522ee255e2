"""The orders themselves. Each stops when something new happens, and saves hold them."""

from msgspec import Struct

from undercroft.core.engine.table import Seat
from undercroft.games.advanced.actions import Action
from undercroft.space.grid import Square


class _Order(Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Go(_Order, frozen=True):
    """Within this turn, along the very path that was previewed."""

    model: str
    path: tuple[Square, ...]  # from the square that it stands on
    then: Action | None = None
    run: bool = False  # as far along it as the die allows


class March(_Order, frozen=True):
    """Over as many exploration turns as it takes. Models that are not named wait."""

    seats: tuple[Seat, ...]
    models: tuple[str, ...]  # in marching order
    places: tuple[Square, ...]  # the best first, with some to spare
    news: str  # a digest of all that would stop it by changing
    until: int  # the turn at which it is given up
    then: Action | None = None  # by the first model, once all have come
    lifting: bool = False  # a portcullis in the way is lifted, and not hacked at


class Flee(_Order, frozen=True):
    """For one turn of a combat."""

    seats: tuple[Seat, ...]
    stairs: int
    turn: int


class Finish(_Order, frozen=True):
    """End the Hero phase, for each of several seats."""

    turn: int


class Outfit(_Order, frozen=True):
    """Choose a new Hero's calling, and buy his first gear."""

    set_out: bool = False


class ClubTogether(_Order, frozen=True):
    """In town: give a Hero gold until he has so much."""

    hero: str
    gold: int


class Swap(_Order, frozen=True):
    """In town: sell one thing, and buy another in its place."""

    sell: str  # "" once it is sold
    buy: str


class SetOut(_Order, frozen=True):
    """Leave town."""


Order = Go | March | Flee | Finish | Outfit | ClubTogether | Swap | SetOut
NextAction = tuple[Action, Order | None]
