"""Orders: runs of ordinary actions that stop when something new happens. Saves hold them."""

from msgspec import Struct

from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.board import OnBoard


class _Order(Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Go(_Order, frozen=True):
    """Along the very path that was previewed, rolling if need be."""

    figure: str
    path: tuple[OnBoard, ...]  # from the square that he stands on
    then: Action | None = None
    far: bool = False  # it may end turns, and go on in the next
    waited: int = 0  # turns ended since he last took a step


class March(_Order, frozen=True):
    """Several figures walk to these places, each taking the first that is free."""

    figures: tuple[str, ...]  # those not yet seen to arrive
    places: tuple[OnBoard, ...]
    leader: str = ""  # the first place is kept for him
    then: Action | None = None  # once all have come
    leave: bool = False  # each goes out as he arrives
    least: int | None = None  # the fewest steps that they have had still to take, all told
    since: int = 0  # the round in which that was so


class SetOut(_Order, frozen=True):
    """Leave the armory."""


class ClubTogether(_Order, frozen=True):
    """Each seat hands its share to the buyer, who buys the item for a hero, or hires."""

    item: str
    to: str
    buyer: str
    shares: dict[str, int]
    hires: bool = False  # `item` is then a kind of hireling


class AsSuggested(_Order, frozen=True):
    """Draft the spells of a first game (HQ-SET-5)."""


Order = Go | March | SetOut | ClubTogether | AsSuggested
