"""A quest's catalogue: its packs, its board, and its breeds and things as entries of its own.

The quest need not be sound. What it names that is not there is left to the checker.
"""

from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from undercroft.core.content.laying import with_ability_ids
from undercroft.core.content.pack import Source
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import Holder, Item, MonsterKind, Spell
from undercroft.games.heroquest.floor_entries import Fixture
from undercroft.games.heroquest.scenario import own_fixtures, plans
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.verbs import Heal

if TYPE_CHECKING:
    from undercroft.games.heroquest.scenario.schema import Breed, Quest, Thing

H = TypeVar("H", bound=Holder)

# Of a kind, and of one monster
UNSEEN = (
    "spells",
    "harmed_by",
    "immune_to",
    "temper",
    "gold",
    "items",
    "becomes",
    "dormant_until",
    "unharmed_until",
)
_OF_A_MONSTER = ("move", "attack", "defend", "body", "mind", "undead", "attacks", "large")
_OF_AN_ITEM: tuple[str, ...] = (
    "attack",
    "diagonal",
    "ranged",
    "throwable",
    "defend",
    "slot",
    "body",
    "mind",
)
_OF_AN_ITEM += ("potion", "consumed", "casts")


def packs_of(quest: "Quest") -> Catalogue:
    """Without what is the quest's own. Raises BadInput if a pack is missing or faulty."""
    return _packs(quest.sources, quest.packs)


def catalogue_of(quest: "Quest") -> Catalogue:
    packs = packs_of(quest)
    fixtures = tuple(getattr(quest, key) for key, _ in own_fixtures.SECTIONS.values())
    return _with_own(
        packs, plans.of(packs, quest), quest.breeds, quest.things, keys(quest), fixtures
    )


def keys(quest: "Quest") -> frozenset[str]:
    """The ids of the items that open its doors."""
    doors = (*quest.doors, *(door for board in quest.boards for door in board.doors))
    return frozenset(door.key for door in doors if door.key)


def monsters_spells(catalogue: Catalogue) -> list[Spell]:
    """Chaos spells, and those of the heroes' that packs add."""
    added = (spell for spell in catalogue.spells.values() if ":" in spell.id)
    return [*catalogue.chaos_spells.values(), *added]


def species(breed: str, given: str) -> str:
    """What a breed is called, by its id unless the author has said."""
    return given or breed.replace("-", " ").title()


@lru_cache(maxsize=64)
def _packs(sources: tuple[Source, ...], wanted: tuple[str, ...]) -> Catalogue:
    return Catalogue.of(sources, wanted)


@lru_cache(maxsize=64)
def _with_own(
    packs: Catalogue,
    boards: tuple[Board, ...],
    breeds: tuple["Breed", ...],
    things: tuple["Thing", ...],
    door_keys: frozenset[str],
    fixtures: tuple[tuple[Fixture, ...], ...],
) -> Catalogue:
    if len(set(boards)) == 1:
        boards = () if boards[0] is packs.board else boards[:1]
    return packs.with_own(
        {
            "boards": {f"/{number}": each for number, each in enumerate(boards, 1)},
            "monsters": {each.id: _monster(packs, each) for each in breeds},
            "items": {each.id: item(packs, each, each.id in door_keys) for each in things},
            **own_fixtures.entries(packs, fixtures),
        }
    )


def _given(table: object, keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: value for key in keys if (value := getattr(table, key)) is not None}


def _monster(packs: Catalogue, breed: "Breed") -> MonsterKind:
    like = packs.monsters.get(breed.kind) or MonsterKind(art="master")
    return _with_abilities(
        replace(
            like,
            id=breed.id,
            name=species(breed.id, breed.species),
            plural="",
            piece="",
            piece_2021="",
            art=breed.art or like.art or like.id,
            like=like.id,
            traits=tuple(dict.fromkeys((*like.traits, *breed.traits))),
            **{key: getattr(breed, key) or getattr(like, key) for key in UNSEEN},
            **_given(breed, _OF_A_MONSTER),
        ),
        breed.abilities,
        like.name,
    )


def item(packs: Catalogue, thing: "Thing", opens_a_door: bool) -> Item:
    like, changes = packs.items.get(thing.like) or Item(), _given(thing, _OF_AN_ITEM)
    made = replace(
        like,
        id=thing.id,
        name=thing.name,
        plural="",
        text=thing.text or like.text,
        like=like.id,
        price=0,
        origin="quest",
        key=opens_a_door and not any((thing.like, thing.heals, thing.abilities, *changes.values())),
        **changes,
    )
    if made.defend and not made.slot:
        made = replace(made, slot="cloak")
    return _with_abilities(
        _healing(made, thing.heals) if thing.heals else made, thing.abilities, like.name
    )


def _healing(item: Item, amount: int) -> Item:
    """As a potion that heals so much, beside whatever else drinking it does."""
    effects = item.power.effects if item.potion and item.power else ()
    others = (each for each in effects if not isinstance(each, Heal))
    kept = {key: each for key, each in item.abilities.items() if each is not item.power}
    drink = Ability(effects=(Heal(amount=amount), *others))
    return replace(item, potion=True, consumed=False, abilities={"power": drink, **kept})


def _with_abilities(entry: H, own: tuple[Ability, ...], like: str) -> H:
    """Those that went by the name of the entry that it is like go by its own."""
    held = {
        key: replace(each, name="") if each.name == like else each
        for key, each in entry.abilities.items()
    }
    held |= {str(number): each for number, each in enumerate(own, 1)}
    made: H = with_ability_ids(replace(entry, abilities=held))
    return made
