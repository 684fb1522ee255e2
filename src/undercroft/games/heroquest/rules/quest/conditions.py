"""A trigger's `if` (HQ-QUEST-5)."""

from collections.abc import Iterable
from typing import NamedTuple

from undercroft.core.engine.dice import Die
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import COMBAT_DIE, SKULL
from undercroft.games.heroquest.rules import figures, sight
from undercroft.games.heroquest.rules.quest import boards
from undercroft.games.heroquest.rules.quest.due_triggers import is_named
from undercroft.games.heroquest.scenario.schema import Condition
from undercroft.games.heroquest.state import MASTER, Figure, Hero, State


class _Master(NamedTuple):
    id: str = MASTER
    seat: str = MASTER


def behind_the_screen(table: Table, sides: int) -> int:
    return table.roll(_Master(), Die(f"d{sides}", tuple(range(1, sides + 1))), 1, "secret")[0]


def skulls(table: Table, figure: Figure, dice: int) -> int:
    faces = table.roll(figure, COMBAT_DIE, dice, "test")
    table.tell("HQ-QUEST-5", ev.Tested(figure.who, tuple(faces)))
    return faces.count(SKULL)


def hold(state: State, table: Table, hero: Hero, conditions: Iterable[Condition]) -> bool:
    """All of them. No die is rolled for those after the first that fails."""
    return all(fits(each, _value(state, table, hero, each)) != each.not_ for each in conditions)


def fits(condition: Condition, value: int) -> bool:
    exact, above, below = condition.is_, condition.above, condition.below
    if exact is None and above is None and below is None:
        return value > 0
    return (
        exact in (None, value)
        and (above is None or value > above)
        and (below is None or value < below)
    )


def _value(state: State, table: Table, hero: Hero, condition: Condition) -> int:
    known, hidden = state.known, state.hidden
    if condition.flag:
        return hidden.flags.get(condition.flag, 0)
    if condition.roll:
        return behind_the_screen(table, condition.roll)
    if condition.skulls:
        return skulls(table, hero, condition.skulls)
    if condition.carries:
        return figures.carried(hero, condition.carries) is not None
    if item := condition.party_carries:
        return sum(held.id == item for each in known.heroes for held in each.items)
    if condition.hero:
        return hero.kind == condition.hero
    if condition.alive:
        living: list[Figure] = [each for each in known.heroes if each.status != "dead"]
        for seen, unseen in boards.every(state):
            living += (*seen.monsters, *seen.prisoners, *unseen.prisoners)
            living += [lurker.monster for lurker in unseen.lurkers]
        return sum(is_named(figure.name, condition.alive) for figure in living)
    if condition.near:
        area = sight.surroundings(known, hero.at)
        return sum(is_named(f.name, condition.near) and area >> f.at & 1 for f in known.figures)
    return {
        "round": known.round,
        "gold": hero.gold,
        "body": hero.body,
        "heroes": sum(not each.is_captive for each in known.party),
        "monsters": len(known.monsters),
    }[condition.tally or "round"]
