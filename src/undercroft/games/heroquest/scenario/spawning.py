"""A quest's monsters and captives, as figures."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from undercroft.games.heroquest import state
from undercroft.games.heroquest.board import GRID
from undercroft.games.heroquest.catalogue import MONSTERS, Item
from undercroft.games.heroquest.kinds import NAMES, names_in
from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.schema import Ally, Breed, Quest, Stats
from undercroft.space.grid import Square

_BLANK = Stats(kind="")


def bred(quest: Quest) -> Quest:
    """With each monster of the quest's own breeds spelt out as a printed kind with changes."""
    if not (breeds := {breed.id: breed for breed in quest.breeds}):
        return quest

    def spelt_out(part: Struct) -> Struct:
        if not isinstance(part, Stats) or isinstance(part, Breed) or part.kind not in breeds:
            return part
        breed = breeds[part.kind]
        blank = (k for k in Stats.__struct_fields__ if getattr(part, k) == getattr(_BLANK, k))
        usual = {key: getattr(breed, key) for key in blank}
        own = {"kind": breed.kind, "species": part.species or species(breed.id, breed.species)}
        return replace(part, **usual | own)

    return script.rewritten(replace(quest, wandering=layout.wanderer(quest)), spelt_out)


def called(quest: Quest) -> Quest:
    """With its rank and file under names that a reader of its texts will know."""
    names = {kind: name for kind, name in names_in(quest).items() if name != NAMES[kind]}
    if not names:
        return quest

    def renamed(part: Struct) -> Struct:
        if isinstance(part, Stats) and part.kind in names and not part.species:
            return replace(part, species=names[part.kind])
        return part

    return script.rewritten(replace(quest, wandering=layout.wanderer(quest)), renamed)


def species(breed: str, given: str) -> str:
    """What a breed is called, by its id unless the author has said."""
    return given or breed.replace("-", " ").title()


def ordinary(kind: str, at: Square = 0) -> state.Monster:
    """As its card has it."""
    profile = MONSTERS[kind]
    return state.Monster(
        id="",
        seat=state.MASTER,
        kind=kind,
        name=profile.name,
        at=at,
        body=profile.body,
        base_body=profile.body,
        base_defend=profile.defend,
        base_mind=profile.mind,
        move=profile.move,
        attack=profile.attack,
        undead=profile.undead,
    )


def lurker(stats: Stats, at: Square | None, items: Mapping[str, Item]) -> state.Lurker:
    """With no square, it is one whose place is chosen as it appears."""
    usual = ordinary(stats.kind, at or 0)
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
    escape = GRID.square(*stats.escape) if stats.escape else None
    loot = [items[name] for name in stats.items]
    secrets = state.Secrets(list(stats.spells), escape, stats.gold, loot, stats.harmed_by, at)
    return state.Lurker(monster, secrets)


def captive(ally: Ally, at: Square) -> state.Hero:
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
    )
