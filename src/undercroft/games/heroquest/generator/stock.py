"""What the generator may take from the packs that are on, beside the base pack."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from undercroft.core.content.entry import Entry
from undercroft.core.screen.message import listed
from undercroft.games.heroquest import strength
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import MonsterKind
from undercroft.games.heroquest.generator.picker import Picker
from undercroft.games.heroquest.generator.tables import Faction, Villain, tables
from undercroft.games.heroquest.vocabulary.powers import ChangeSides, Steal

E = TypeVar("E", bound=Entry)

_WEAK, _STRONGEST_RANK = 20, 70  # in threat
_RANKS = 4


def _added(entries: Mapping[str, E]) -> list[E]:
    return [entry for id_, entry in entries.items() if ":" in id_]


class Stock:
    """Only what needs no plot: nothing that waits for a flag or an item that a quest must give."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.boards = _added(catalogue.boards)
        self.monsters = [
            kind
            for kind in _added(catalogue.monsters)
            if not (kind.harmed_by or kind.unharmed_until or kind.temper)
        ]
        useful = [
            item
            for item in _added(catalogue.items)
            if (item.attack or item.defend or item.abilities or item.casts) and not item.cursed
        ]
        self.finds = [item for item in useful if item.potion or item.consumed or item.casts]
        starting = {id_ for hero in catalogue.heroes.values() for id_ in hero.items}
        self.prizes = [it.id for it in useful if it not in self.finds and it.id not in starting]
        self.traps = [kind.id for kind in _added(catalogue.traps) if not kind.is_in_furniture]
        self.furniture = [kind.id for kind in _added(catalogue.furniture) if not kind.role]
        self.doors = [
            kind.id
            for kind in _added(catalogue.doors)
            if kind.strength <= 1 and all(test.roll or test.skulls for test in kind.opens_if)
        ]
        self.terrain = [kind for kind in _added(catalogue.terrain) if not kind.leads]

    def threat(self, kind: str) -> int:
        """The base pack's are as they were tuned, unless a pack has replaced them."""
        entry = self.catalogue.monsters.get(kind)
        if entry and entry != Catalogue.of().monsters.get(kind):
            return strength.threat(self.catalogue, entry)
        return tables().threats[kind]

    def faction(self, picker: Picker) -> Faction:
        """Of the packs' monsters if they have any, with some of the usual ones if they have few."""
        usual = picker.pick(tables().factions)
        if not self.monsters:
            return usual
        kinds = picker.shuffled(self.monsters)
        ranks = [kind for kind in kinds if self.threat(kind.id) <= _STRONGEST_RANK]
        weak = [k for k in ranks if _walks(k) and not k.large and self.threat(k.id) <= _WEAK]
        first = weak[0].id if weak else usual.ranks[0]
        # Without one that is strong, the rooms are full before a hard quest's budget is spent.
        strong = [k.id for k in ranks if _walks(k) and self.threat(k.id) > _WEAK][:1]
        ids = list(dict.fromkeys([first, *strong, *(kind.id for kind in ranks), *usual.ranks]))[
            :_RANKS
        ]
        leaders = sorted(filter(_leads, kinds), key=lambda kind: -self.threat(kind.id))[:3]
        folk = (str(kind.noun("plural")).lower() for kind in (ranks or kinds)[:2])
        return replace(
            tables().strangers,
            folk=str(listed(folk)),
            ranks=tuple(ids),
            breeds=tuple(each for each in usual.breeds if each.id in ids),
            villains=tuple(map(_villain, leaders)) or usual.villains,
        )


def _walks(kind: MonsterKind) -> bool:
    return bool(kind.move and kind.attack)


def _leads(kind: MonsterKind) -> bool:
    """A villain must stay to be fought."""
    return _walks(kind) and not any(it.does(ChangeSides, Steal) for it in kind.abilities.values())


def _villain(kind: MonsterKind) -> Villain:
    name = str(kind.noun("counted")).lower().replace("{", "{{").replace("}", "}}")
    return Villain(kind=kind.id, role=tables().stranger.replace("{kind}", name))


stock_of = lru_cache(maxsize=8)(Stock)
