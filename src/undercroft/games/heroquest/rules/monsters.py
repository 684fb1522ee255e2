"""Monsters that come into play: wandering, summoned, or escaping (HQ-DECK-9, HQ-FAQ-8, 11)."""

from collections.abc import Mapping

from msgspec.structs import replace

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import combat, placing
from undercroft.games.heroquest.rules.sight import is_adjacent, surroundings
from undercroft.games.heroquest.scenario import spawning
from undercroft.games.heroquest.scenario.schema import Stats
from undercroft.games.heroquest.state import MASTER, Figure, Hero, Lurker, Monster, State
from undercroft.space.grid import Mask


def wander(state: State, table: Table, searcher: Hero) -> None:
    """Beside the searcher, to attack at once; or else as near as it can be."""
    known, model = state.known, state.hidden.wandering
    area = surroundings(known, searcher.at)
    beside = known.edges.beside(1 << searcher.at) & known.open_floor & ~known.occupied
    squares = beside & area or beside or placing.nearest_free(known, 1 << searcher.at, area)
    monster = replace(model.monster, lastings=(), shrugged=[])
    secrets = replace(model.secrets, spells=[*model.secrets.spells], items=[*model.secrets.items])
    came = _appear(state, table, Lurker(monster, secrets), squares, searcher.id, "HQ-DECK-9")
    if came and not monster.temper and is_adjacent(known, monster.at, searcher.at):
        combat.monster_attack(state, table, monster, searcher)


def summon(state: State, table: Table, caster: Figure, kinds: Mapping[str, int], rule: str) -> None:
    known = state.known
    for kind, count in kinds.items():
        for _ in range(count):
            squares = placing.nearest_free(known, 1 << caster.at)
            lurker = spawning.lurker(known.catalogue, Stats(kind=kind), None, known.goals)
            if not _appear(state, table, lurker, squares, caster.id, rule):
                return


def _appear(
    state: State, table: Table, lurker: Lurker, squares: Mask, near: str, rule: str
) -> bool:
    if not squares:
        table.tell("HQ-FAQ-8", ev.NoRoom())
        return False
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
        caster.at = refuge
        hidden.lurkers.append(Lurker(caster, placing.withdraw(state, caster)))
        table.tell("HQ-FAQ-11", ev.Vanished(caster.who))
        return
    if caster.at != refuge and (squares := placing.nearest_free(known, 1 << refuge)):
        caster.at = placing.choose(table, MASTER, squares, (caster.id,), "HQ-CHAOS-4")
    table.tell("HQ-CHAOS-4", ev.Teleported(caster.who, caster.at))
