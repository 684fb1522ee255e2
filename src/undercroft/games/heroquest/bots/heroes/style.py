"""The habits in which one hero bot differs from another."""

from msgspec import Struct


class Style(Struct, frozen=True, kw_only=True):
    caution: float = 1  # scales what a wound weighs
    frail_caution: float = 4  # on top of that: his spells die with him
    thrift: float = 1  # scales the price of every spell
    thrift_before_quarry: float = 1  # likewise, while a foe that must be slain is still to come
    quick_kills: bool = False  # goes for whatever stops the most harm soonest, not the biggest foe
    heals_early: bool = False
    together: int = 9  # steps from a door within which a friend can join a fight behind it
    is_thorough: bool = False  # searches and shields the leader before going on, whatever the delay
    is_modest: bool = False  # gives the others a few rounds to search, and to pick up treasure


STANDARD = Style()
EASY = Style(thrift=2, is_modest=True)
HARD = Style(
    caution=0.6,
    frail_caution=1.5,
    thrift_before_quarry=2.5,
    quick_kills=True,
    heals_early=True,
    together=4,
    is_thorough=True,
)
