"""A quest's monsters, captives and items, as they are in play."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content.statuses import Lasting
from undercroft.games.heroquest import state
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import ItemRef, MonsterKind
from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.content import UNSEEN
from undercroft.games.heroquest.scenario.schema import Ally, Goal, Quest, Stats
from undercroft.space.grid import Square

Goals = Sequence[Goal] | Sequence[state.Goal]

_DORMANT, _UNHARMABLE = (Lasting(trait="dormant"),), (Lasting(trait="unharmable"),)
_BLANK = Stats(kind="")
_INHERITED = tuple(key for key in Stats.__struct_fields__ if key != "kind")


@lru_cache(maxsize=16)
def spelt_out(quest: Quest) -> Quest:
    """With each monster given all that its breed says, and what its kind has that is unseen."""
    quest = quest.with_breeds()
    catalogue, breeds = quest.catalogue, {breed.id: breed for breed in quest.breeds}

    def whole(part: Struct) -> Struct:
        if not isinstance(part, Stats) or part.kind not in catalogue.monsters:
            return part
        if breed := breeds.get(part.kind):
            blank = (key for key in _INHERITED if getattr(part, key) == getattr(_BLANK, key))
            species = part.species or catalogue.monsters[part.kind].name
            part = replace(
                part, **{key: getattr(breed, key) for key in blank} | {"species": species}
            )
        return _with_unseen(catalogue, part)

    is_needed = breeds or any(
        getattr(k, key) for k in catalogue.monsters.values() for key in UNSEEN
    )
    return _with_monsters_changed(quest, whole) if is_needed else quest


def _with_unseen(catalogue: Catalogue, stats: Stats) -> Stats:
    kind = catalogue.monsters[stats.kind]
    return replace(stats, **{key: getattr(stats, key) or getattr(kind, key) for key in UNSEEN})


def called(quest: Quest, names: Mapping[str, str]) -> Quest:
    """With its rank and file of these kinds under these names."""

    def renamed(part: Struct) -> Struct:
        if isinstance(part, Stats) and not part.species:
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
        temper=profile.temper,
        traits=profile.traits,
        attacks=profile.attacks,
        large=profile.large,
        catalogue_key=catalogue.key,
    )


def lurker(
    catalogue: Catalogue, stats: Stats, at: Square | None, goals: Goals = ()
) -> state.Lurker:
    """With no square, it is one whose place is chosen as it appears."""
    usual, stats = ordinary(catalogue, stats.kind, at or 0), _with_unseen(catalogue, stats)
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
        traits=tuple(dict.fromkeys((*usual.traits, *stats.traits))),
        attacks=stats.attacks or usual.attacks,
        large=usual.large if stats.large is None else stats.large,
        lastings=_DORMANT * bool(stats.dormant_until) + _UNHARMABLE * bool(stats.unharmed_until),
    )
    grid = catalogue.board.grid
    escape = grid.square(*stats.escape) if stats.escape and grid.holds(*stats.escape) else None
    loot = items(stats.items, goals)
    secrets = state.Secrets(list(stats.spells), escape, stats.gold, loot, stats.harmed_by, at)
    secrets.becomes, secrets.immune_to = stats.becomes, stats.immune_to
    secrets.dormant_until, secrets.unharmed_until = stats.dormant_until, stats.unharmed_until
    return state.Lurker(monster, secrets)


def captive(catalogue: Catalogue, ally: Ally, at: Square) -> state.Hero:
    numbers = catalogue.hirelings.get(ally.hireling) or ally
    return state.Hero(
        id="",
        seat="",
        kind="captive",
        name=ally.name,
        named=True,
        hired=ally.hireling,
        at=at,
        body=numbers.body,
        base_body=numbers.body,
        base_defend=numbers.defend,
        base_mind=numbers.mind,
        ally_attack=numbers.attack,
        ally_move=numbers.move,
        catalogue_key=catalogue.key,
    )
