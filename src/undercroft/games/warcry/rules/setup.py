"""From a battlefield and the set-up form to the opening state (WC-PLN-1, WC-BRG-6, WC-TWI-3)."""

from collections.abc import Iterable
from typing import TypeVar

from undercroft.core.engine.dice import D6, Die
from undercroft.core.engine.game import Setup
from undercroft.core.engine.table import Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.battlefield import DEPLOYMENTS
from undercroft.games.warcry.catalogue import catalogue_of
from undercroft.games.warcry.entries import NO_TWIST
from undercroft.games.warcry.rules import bridges, dice, rounds
from undercroft.games.warcry.scenario import form
from undercroft.games.warcry.scenario.schema import NO_CARD, Scenario
from undercroft.games.warcry.state import RED, SEATS, Fighter, Side, State, Task
from undercroft.games.warcry.warband import muster

T = TypeVar("T")


def start(scenario: Scenario, setup: Setup, table: Table) -> State:
    form.expect_legal(scenario, setup)
    content = form.with_forces(catalogue_of(scenario), scenario, setup)
    scenario, dungeon = form.settled(scenario, setup.answers), scenario.terrain.dungeon
    numbers = range(1, len(DEPLOYMENTS) + 1)
    deployment: int = scenario.deployment or _draw(table, numbers, "deployment")
    victory = scenario.victory or _draw(table, content.victories, "victory")
    twist = scenario.twist or (_draw(table, content.twists, "twist") if dungeon else NO_CARD)
    is_quick = setup.answers.get("placing", "referee") == "referee"
    state = State(
        catalogue=content.key,
        name=scenario.name,
        terrain=bridges.at_start(scenario.terrain, content.twists.get(twist, NO_TWIST)),
        sides={seat: Side(seat=seat, delegated=is_quick) for seat in SEATS},
        fighters=[
            Fighter(id=f.id, seat=f.seat, catalogue=content.key, radius=muster.radius(f, dungeon))
            for f in content.fielded.values()
        ],
        deployment=deployment,
        victory=victory,
        twist=None if twist == NO_CARD else twist,
        features_each=scenario.features_each if dungeon else 0,
    )
    if scenario.story:
        table.tell("WC-PLN-1", ev.Told(scenario.story))
    table.tell("WC-PLN-1", ev.PlanDrawn(deployment, victory, state.twist))
    state.tasks = [Task("roles", dice.roll_off(table, "roles"))]
    rounds.settle(state, table)
    return state


def _draw(table: Table, deck: Iterable[T], purpose: str) -> T:
    cards = list(deck)
    die = D6 if len(cards) == len(D6.faces) else Die("card", tuple(range(1, len(cards) + 1)))
    return cards[table.roll(dice.Player(RED), die, 1, purpose)[0] - 1]
