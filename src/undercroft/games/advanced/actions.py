"""What a seat can do. Most name the `model` that does it, since a seat may have several."""

from msgspec import Struct

from undercroft.games.advanced.dice import Counter
from undercroft.games.advanced.dungeon.tiles import Facing
from undercroft.games.advanced.state import Armed
from undercroft.games.advanced.vocabulary.terms import Score
from undercroft.space.grid import Square


class _Action(Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Deed(_Action, frozen=True):
    model: str


class Activate(Deed, frozen=True):
    """This model goes next. Any of the party's seats may say so."""


class StepUp(Deed, frozen=True):
    """One place forward in the marching order."""


class EndTurn(Deed, frozen=True):
    pass


class Move(Deed, frozen=True):
    """Along `path` (each square after the first, ending on `to`), or else by the best way."""

    to: Square
    path: tuple[Square, ...] = ()


class Run(Deed, frozen=True):
    pass


class Leap(Deed, frozen=True):
    """Over a pit or a chasm."""

    over: Square
    to: Square


class Climb(Deed, frozen=True):
    to: Square


class Open(Deed, frozen=True):
    door: int


class Shut(Deed, frozen=True):
    door: int


class OpenChest(Deed, frozen=True):
    feature: int


class TakeStairs(Deed, frozen=True):
    feature: int


class SearchDoors(Deed, frozen=True):
    wall: Facing


class SearchTreasure(Deed, frozen=True):
    pass


class Disarm(Deed, frozen=True):
    feature: int


class Lift(Deed, frozen=True):
    feature: int
    helpers: tuple[str, ...] = ()


class Hack(Deed, frozen=True):
    feature: int


class Use(Deed, frozen=True):
    """A hazard. `item` is what is spent on it: Greek Fire, rat poison, a screech bug or rope."""

    feature: int
    item: str = ""


class Attack(Deed, frozen=True):
    target: str
    weapon: str = ""  # to change to; "" keeps the one in hand


class Shoot(Deed, frozen=True):
    target: str
    weapon: str = ""  # a bow, or a weapon to throw; "" for a monster's own bow
    missile: str = ""


class Reload(Deed, frozen=True):
    pass


class Cast(Deed, frozen=True):
    spell: str  # or the id of any other ability that is chosen
    target: str = ""
    square: Square = 0  # a template's middle, a section, an exit's square, or a square by a wall
    wall: Facing | None = None
    item: str = ""  # a wand or a scroll


class Wield(Deed, frozen=True):
    item: str


class ChangeArmour(Deed, frozen=True):
    """Take it off, or put it on."""


class Drink(Deed, frozen=True):
    item: str
    target: str = ""  # a knocked-out Hero, to give it to


class Give(Deed, frozen=True):
    """One of an item (all of a wand, a dawnstone or a sort of missile), or gold."""

    to: str
    item: str = ""
    gold: int = 0


class PickUp(Deed, frozen=True):
    """All that he can carry; or one item, leaving `instead_of` in its place."""

    pile: int
    item: str = ""
    instead_of: str = ""


class Carry(Deed, frozen=True):
    target: str


class SetDown(Deed, frozen=True):
    pass


class Abandon(Deed, frozen=True):
    """Give this model up for lost."""


class Place(Deed, frozen=True):
    """As a combat begins; `model` is the monster."""

    to: Square


class Choose(Deed, frozen=True):
    calling: str


class Buy(Deed, frozen=True):
    item: str


class Sell(Deed, frozen=True):
    item: str


class Train(Deed, frozen=True):
    stat: Score


class Learn(Deed, frozen=True):
    spell: str


class Cure(Deed, frozen=True):
    limb: str  # the id of a status that the healer can end


class Raise(Deed, frozen=True):
    target: str


class Replace(Deed, frozen=True):
    """Roll up a new Hero for a dead one's seat."""


class Hire(Deed, frozen=True):
    kind: str


class Promote(Deed, frozen=True):
    """Swap two men-at-arms for a sergeant."""


class Dismiss(Deed, frozen=True):
    target: str


class Lead(Deed, frozen=True):
    pass


class EndPhase(_Action, frozen=True):
    """The seat has finished: with its models, with placing monsters, or with the town."""


class Proceed(_Action, frozen=True):
    """Under the solo rules: the referee plays the next monster."""


class TakeOver(_Action, frozen=True):
    """A game master takes the place of the solo rules, for the rest of the quest."""


class PlayCounter(_Action, frozen=True):
    counter: Counter
    monster: str = ""  # the character who escapes


class Arm(_Action, frozen=True):
    armed: Armed


class Unarm(_Action, frozen=True):
    armed: Armed


class Concede(_Action, frozen=True):
    pass


AnyDeed = (
    Activate | StepUp | EndTurn | Move | Run | Leap | Climb | Open | Shut | OpenChest
    | TakeStairs | SearchDoors | SearchTreasure | Disarm | Lift | Hack | Use
    | Attack | Shoot | Reload | Cast
    | Wield | ChangeArmour | Drink | Give | PickUp | Carry | SetDown | Abandon | Place
    | Choose | Buy | Sell | Train | Learn | Cure | Raise | Replace | Hire | Promote | Dismiss | Lead
)  # fmt: skip
Action = AnyDeed | EndPhase | Proceed | TakeOver | PlayCounter | Arm | Unarm | Concede
