"""The abilities and conditions of what is on the map, for the figure that meets it."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from undercroft.core.engine.odds import at_least
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest import odds
from undercroft.games.heroquest.actions import Cast
from undercroft.games.heroquest.dice import BLACK_SHIELD, COMBAT_DIE, SKULL, WHITE_SHIELD
from undercroft.games.heroquest.floor_entries import Fixture
from undercroft.games.heroquest.rules import (
    abilities,
    aiming,
    figures,
    measures,
    mind,
    moments,
    statuses,
    uses,
    wounds,
)
from undercroft.games.heroquest.state import MASTER, Figure, Known, State
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.space.grid import Mask


class _Dungeon(NamedTuple):
    id: str = MASTER
    seat: str = MASTER


DUNGEON = _Dungeon()  # what rolls for a thing on the map


def use_of(state: State, table: Table, ability: Ability, figure: Figure) -> "abilities.Use":
    targets = aiming.victims(state.known, figure, ability, Cast(""))
    return abilities.Use(state, table, ability, figure, targets)


def set_off(
    state: State,
    table: Table,
    kind: Fixture,
    moment: str,
    figure: Figure,
    first: Callable[[], None] = lambda: None,
    spot: Mask = 0,
) -> None:
    """`first` tells of it, if anything waits for that moment. Uses are counted for each figure."""
    known = state.known
    waiting = kind.derived.listeners.get(moment, ())
    waiting = [each for each in waiting if not uses.is_spent(known, figure, each)]
    if waiting and table.nesting < moments.DEEPEST:
        first()
        for ability in waiting:
            if known.figure(figure.id) and carry_out(state, table, ability, figure, spot):
                uses.count(known, figure, ability)


def carry_out(state: State, table: Table, ability: Ability, figure: Figure, spot: Mask) -> bool:
    """Whether its conditions held."""
    use = use_of(state, table, ability, figure)
    use.spot = spot
    if state.known.outcome or not use.applies():
        return False
    use.carry_out()
    return True


def holds(state: State, table: Table, kind: Fixture, key: str, figure: Figure) -> bool:
    """The conditions that it has under this key. Those for finding it are rolled in secret."""
    rule = "HQ-X-22" if key == "opens_if" else "HQ-X-21"
    use = use_of(state, table, Ability(id=f"{key} {kind.id}", name=kind.name, rule=rule), figure)
    use.rolls_openly = key != "find_if"
    return use.holds(getattr(kind, key))


def chance(known: Known, figure: Figure, tests: Iterable[Condition]) -> Fraction | None:
    """That they all hold. None if that hangs on a secret."""
    total = Fraction(1)
    for test in tests:
        if test.roll:
            total *= Fraction(sum(map(test.passes, range(1, test.roll + 1))), test.roll)
        elif test.skulls:
            skulls = odds.damage(test.skulls, 0, False).items()
            total *= sum((it for count, it in skulls if test.passes(count)), Fraction())
        elif test.beats:
            total *= mind.chance_to_beat(figure, test)
        elif against := test.test or test.target_test:
            passing = Fraction(mind.needed(figure, against), 6)
            total *= passing * test.passes(1) + (1 - passing) * test.passes(0)
        elif (number := measures.as_known(known, figure, figure, test)) is None:
            return None
        else:
            total *= test.passes(number)
    return total


def chance_of_skulls(dice: int, skulls: int) -> Fraction:
    return at_least(odds.damage(dice, 0, False), skulls)


def batter(state: State, table: Table, ability: Ability, figure: Figure, dice: int) -> None:
    """An attack that no figure makes, and that is defended as any other."""
    known, rule = state.known, ability.rule or "HQ-PACK-1"
    table.announce(figure.id)
    attack, defence = table.roll(DUNGEON, COMBAT_DIE, dice, "batter"), []
    if (skulls := attack.count(SKULL)) and (guard := figures.defend_dice(known, figure)):
        statuses.expire(known, table, figure, "defends")
        table.announce("", skulls)
        defence = table.roll(figure, COMBAT_DIE, guard, "defend")
    damage = max(0, skulls - defence.count(WHITE_SHIELD if figure.who.is_hero else BLACK_SHIELD))
    damage = min(damage, 1) if "one_damage" in known.options else damage
    table.tell(rule, ev.Battered(figure.who, tuple(attack), tuple(defence), damage))
    wounds.wound(state, table, figure, damage, rule, ability)
