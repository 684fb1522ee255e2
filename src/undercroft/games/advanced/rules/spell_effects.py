"""What a harmful spell does to its victim, whether a caster or a trap sent it."""

from undercroft.core.engine.table import Table
from undercroft.games.advanced.catalogue import Spell
from undercroft.games.advanced.rules import models, rolls, wounds
from undercroft.games.advanced.state import Model, State

CHOKE_TURNS = 3


def is_warded(table: Table, model: Model) -> bool:
    """AHQ-TRE-7, AHQ-TRE-8."""
    for item in models.worn(model):
        if item.ward and rolls.chance(table, model, "ward", item.ward, item.rule):
            return True
        if item.ward_by_wits and rolls.test(table, model, "int", "ward", item.rule):
            return True
    return False


def afflict(
    state: State, table: Table, caster: Model | None, spell: Spell, victims: list[Model], dice: int
) -> None:
    for victim in victims:
        if victim.status != "alive" or is_warded(table, victim):
            continue
        if dice:
            wounds.damage(state, table, caster, victim, dice, spell.rule)
        if spell.gives == "choking":
            source = caster.id if caster else ""
            models.gain(state.known, table, victim, "choking", spell.rule, CHOKE_TURNS, source)
