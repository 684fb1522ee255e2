"""Which of the town's wares, hirelings and spells are the best, by their numbers and verbs."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from undercroft.core.content import statuses as core
from undercroft.core.content import use
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.entries import Follower, Item
from undercroft.games.advanced.rules import models
from undercroft.games.advanced.vocabulary.ability import Spell
from undercroft.games.advanced.vocabulary.conditions import Condition

_CAUGHT = {"template": 3, "section": 4, "allies": 2}  # models, in a usual fight
_STOPPING = {"cannot-act", "asleep", "thrall", "suffocating"}


class _Usual(use.Estimate[None]):
    """A spell's worth in a usual fight, in common warriors slain, with no board to go by."""

    def __init__(self, catalogue: Catalogue, spell: Spell) -> None:
        self.catalogue, self.ability = catalogue, spell

    def figures(self, on: str) -> Sequence[None]:
        return [None] * (_CAUGHT.get(self.ability.target, 1) if on == "target" else 1)

    def singly(self) -> list["_Usual"]:
        return [self]

    def likelihood(self, condition: Condition) -> float:
        return 0.6

    def worth(self, figure: None, lasting: core.Lasting, *_: object) -> float:
        traits = self.catalogue.statuses[lasting.status].traits if lasting.status else ()
        return 1 if _STOPPING & {*traits, lasting.trait} else 0.3

    def loss(self, _: None, lost: float) -> float:
        return lost / 3

    def death(self, _: None) -> float:
        return 1

    def damage(self, _: None, dice: int) -> float:
        return dice / 6

    def healing(self, _: None, count: int) -> float:
        return min(count, 3) / 1.5

    def revival(self) -> float:
        return 2

    def relief(self, *_: object) -> float:
        return 0.2

    def breathing(self) -> float:
        return 0.4

    fate = wanderers = driving = spying = new_door = relief


class Ranking(NamedTuple):
    """Each the best first."""

    weapons: list[Item]
    shields: list[Item]
    suits: list[Item]
    potions: list[Item]  # that heal
    ropes: list[Item]
    extras: list[Item]  # that have a power, or tell against a family
    hireling: Follower | None
    spells: list[Spell]


@lru_cache(maxsize=16)
def ranking(catalogue: Catalogue) -> Ranking:
    def sold(kind: str) -> list[Item]:
        found = [item for item in catalogue.wares if item.kind == kind]
        return sorted(found, key=lambda item: (-item.change("t"), -item.change("sp")))

    chasms = [each for each in catalogue.hazards.values() if each.works == "chasm"]
    one_handed = [item for item in sold("weapon") if "two-handed" not in item.traits]
    hirelings = catalogue.henchmen.values()
    return Ranking(
        sorted(one_handed, key=lambda item: -models.weapon_dice(item, 6)),
        sold("shield"),
        sold("armour"),
        [item for item in sold("potion") if item.id in catalogue.remedies],
        [item for item in catalogue.wares if any(item.id in each.ways for each in chasms)],
        [
            item
            for item in catalogue.wares
            if item.against or item.spell or (item.abilities and item.id not in catalogue.remedies)
        ],
        max(hirelings, key=lambda each: each.ws * each.t * each.w * each.dice, default=None),
        sorted(catalogue.spells.values(), key=lambda each: -each.value(_Usual(catalogue, each))),
    )
