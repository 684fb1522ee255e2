"""Monsters that wander in, are summoned or bred, rise or escape (HQ-DECK-9, HQ-FAQ-8, 11)."""

from collections.abc import Mapping

from msgspec.structs import replace

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import combat, placing, reach
from undercroft.games.heroquest.rules.floor import footing
from undercroft.games.heroquest.rules.sight import surroundings
from undercroft.games.heroquest.scenario import spawning
from undercroft.games.heroquest.scenario.schema import Stats
from undercroft.games.heroquest.state import MASTER, Figure, Hero, Known, Lurker, Monster, State
from undercroft.space.grid import Mask

MOST_BRED = 30  # on the board at a time, of all nests together
_KEPT = ("id", "at", "tail", "home", "parent", "stolen_gold", "stolen")


def wander(state: State, table: Table, searcher: Hero) -> None:
    """Beside the searcher, to attack at once; or else as near as it can be."""
    known, model = state.known, state.hidden.wandering
    area = surroundings(known, searcher.at)
    beside = known.edges.beside(1 << searcher.at) & known.open_floor & ~known.occupied
    beside &= ~footing.of(known, model.monster).barred
    squares = beside & area or beside or placing.nearest_free(known, 1 << searcher.at, area)
    monster = replace(model.monster, shrugged=[])
    secrets = replace(model.secrets, spells=[*model.secrets.spells], items=[*model.secrets.items])
    came = _appear(state, table, Lurker(monster, secrets), squares, searcher.id, "HQ-DECK-9")
    is_eager = came and not monster.has("dormant")
    for _ in range(reach.attacks(monster) if is_eager else 0):
        are_there = known.monster(monster.id) and searcher.status == "in"
        if are_there and not monster.temper and reach.can_strike(known, monster, searcher):
            combat.monster_attack(state, table, monster, searcher)


def summon(state: State, table: Table, caster: Figure, kinds: Mapping[str, int], rule: str) -> None:
    known = state.known
    for kind, count in kinds.items():
        for _ in range(count):
            squares = placing.nearest_free(known, 1 << caster.at)
            lurker = spawning.lurker(known.catalogue, Stats(kind=kind), None, known.goals)
            if not _appear(state, table, lurker, squares, caster.id, rule):
                return


def may_breed(known: Known, nest: Figure, most: int) -> bool:
    parents = [each.parent for each in known.monsters if each.parent]
    return parents.count(nest.id) < most and len(parents) < MOST_BRED


def breed(state: State, table: Table, nest: Figure, kind: str) -> None:
    known = state.known
    lurker = spawning.lurker(known.catalogue, Stats(kind=kind), None, known.goals)
    lurker.monster.parent = nest.id
    _appear(state, table, lurker, placing.nearest_free(known, nest.squares), nest.id, "HQ-X-16")


def rise(state: State, table: Table, monster: Monster) -> None:
    """As the next kind, whole. It keeps its name, its place and its goods (HQ-X-16)."""
    known, secrets = state.known, state.hidden.secrets
    old = secrets[monster.id]
    new = spawning.lurker(known.catalogue, Stats(kind=old.becomes), None, known.goals)
    table.tell("HQ-X-16", ev.Became(monster.who, old.becomes))
    kept = (*_KEPT, "name", "named") if monster.named else _KEPT
    for key in (*(each for each in Monster.__struct_fields__ if each not in kept), "kind"):
        setattr(monster, key, getattr(new.monster, key))  # `kind`, last, renews what is cached
    goods = {"gold": old.gold + new.secrets.gold, "items": old.items + new.secrets.items}
    secrets[monster.id] = replace(new.secrets, origin=old.origin, escape=old.escape, **goods)
    placing.settle_in(known, monster)


def _appear(
    state: State, table: Table, lurker: Lurker, squares: Mask, near: str, rule: str
) -> bool:
    if not squares:
        table.tell("HQ-FAQ-8", ev.NoRoom())
        return False
    squares = placing.with_room(state.known, lurker.monster, squares)
    lurker.monster.at = placing.choose(table, MASTER, squares, (near,), rule)
    placing.enlist(state, lurker.monster, lurker.secrets)
    table.tell(rule, ev.Appeared(lurker.monster.who, wandering=rule == "HQ-DECK-9"))
    return True


def escape(state: State, table: Table, caster: Monster) -> None:
    known, hidden = state.known, state.hidden
    refuge = hidden.secrets[caster.id].escape
    if refuge is None:
        return
    if not known.floor >> refuge & 1:
        caster.at, caster.tail = refuge, None
        hidden.lurkers.append(Lurker(caster, placing.withdraw(state, caster)))
        table.tell("HQ-FAQ-11", ev.Vanished(caster.who))
        return
    if caster.at != refuge and (squares := placing.nearest_free(known, 1 << refuge)):
        caster.at = placing.choose(table, MASTER, squares, (caster.id,), "HQ-CHAOS-4")
    table.tell("HQ-CHAOS-4", ev.Teleported(caster.who, caster.at))
