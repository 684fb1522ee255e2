"""A quest's monsters, captives and items, as they are in play."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from undercroft.games.heroquest import state
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import ItemRef, MonsterKind
from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.schema import Ally, Breed, Goal, Quest, Stats
from undercroft.space.grid import Square

Goals = Sequence[Goal] | Sequence[state.Goal]

_BLANK = Stats(kind="")
_INHERITED = tuple(key for key in Stats.__struct_fields__ if key != "kind")


@lru_cache(maxsize=16)
def bred(quest: Quest) -> Quest:
    """With each monster of the quest's own breeds given all that its breed says."""
    if not (breeds := {breed.id: breed for breed in quest.breeds}):
        return quest

    def spelt_out(part: Struct) -> Struct:
        if not isinstance(part, Stats) or isinstance(part, Breed) or part.kind not in breeds:
            return part
        blank = (key for key in _INHERITED if getattr(part, key) == getattr(_BLANK, key))
        usual = {key: getattr(breeds[part.kind], key) for key in blank}
        return replace(part, **usual | {"species": part.species or kinds[part.kind].name})

    kinds = quest.catalogue.monsters
    return _with_monsters_changed(quest, spelt_out)


def called(quest: Quest, names: Mapping[str, str]) -> Quest:
    """With its rank and file of these kinds under these names."""

    def renamed(part: Struct) -> Struct:
        if isinstance(part, Stats) and not isinstance(part, Breed) and not part.species:
            return replace(part, species=names.get(part.kind, ""))
        return part

    return _with_monsters_changed(quest, renamed) if names else quest


def _with_monsters_changed(quest: Quest, change: Callable[[Struct], Struct]) -> Quest:
    """Not within its breeds and things, so that it keeps its catalogue."""
    bare = replace(quest, wandering=layout.wanderer(quest), breeds=(), things=())
    return replace(script.rewritten(bare, change), breeds=quest.breeds, things=quest.things)


def look(catalogue: Catalogue, kind: str) -> MonsterKind:
    """The pack's monster that stands for it: itself, unless it is a breed of the quest's."""
    entry = catalogue.monsters[kind]
    is_breed = kind in catalogue.own.get("monsters", ())
    return catalogue.monsters[entry.like] if is_breed else entry


def items(ids: Iterable[str], goals: Goals) -> list[ItemRef]:
    """With those that are to be fetched marked."""
    wanted = {goal.target for goal in goals if goal.kind == "fetch"}
    return [ItemRef(each, each in wanted) for each in ids]


def ordinary(catalogue: Catalogue, kind: str, at: Square = 0) -> state.Monster:
    """As its card has it."""
    profile, looks = catalogue.monsters[kind], look(catalogue, kind).id
    return state.Monster(
        id="",
        seat=state.MASTER,
        kind=looks,
        breed="" if looks == kind else kind,
        name=profile.name,
        at=at,
        body=profile.body,
        base_body=profile.body,
        base_defend=profile.defend,
        base_mind=profile.mind,
        move=profile.move,
        attack=profile.attack,
        undead=profile.undead,
        catalogue_key=catalogue.key,
    )


def lurker(
    catalogue: Catalogue, stats: Stats, at: Square | None, goals: Goals = ()
) -> state.Lurker:
    """With no square, it is one whose place is chosen as it appears."""
    usual = ordinary(catalogue, stats.kind, at or 0)
    body = stats.body or usual.body
    monster = replace(
        usual,
        name=stats.name or stats.species or usual.name,
        named=bool(stats.name),
        body=body,
        base_body=body,
        move=usual.move if stats.move is None else stats.move,
        attack=usual.attack if stats.attack is None else stats.attack,
        base_defend=usual.base_defend if stats.defend is None else stats.defend,
        base_mind=usual.base_mind if stats.mind is None else stats.mind,
        undead=usual.undead if stats.undead is None else stats.undead,
        temper=stats.temper,
    )
    grid = catalogue.board.grid
    escape = grid.square(*stats.escape) if stats.escape and grid.holds(*stats.escape) else None
    spells, loot = stats.spells or catalogue.monsters[stats.kind].spells, items(stats.items, goals)
    secrets = state.Secrets(list(spells), escape, stats.gold, loot, stats.harmed_by, at)
    return state.Lurker(monster, secrets)


def captive(catalogue: Catalogue, ally: Ally, at: Square) -> state.Hero:
    return state.Hero(
        id="",
        seat="",
        kind="captive",
        name=ally.name,
        named=True,
        at=at,
        body=ally.body,
        base_body=ally.body,
        base_defend=ally.defend,
        base_mind=ally.mind,
        ally_attack=ally.attack,
        ally_move=ally.move,
        catalogue_key=catalogue.key,
    )
