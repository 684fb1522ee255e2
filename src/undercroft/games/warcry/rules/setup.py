"""From a battlefield and the set-up form to the opening state (WC-PLN-1, WC-BRG-6, WC-TWI-3)."""

from typing import TypeVar

from msgspec.structs import replace

from undercroft.core.engine.dice import D6
from undercroft.core.engine.game import Setup
from undercroft.core.engine.table import Seat, Table
from undercroft.core.files.text import slug
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.catalogue import ABILITIES, TWISTS, VICTORIES
from undercroft.games.warcry.rules import bridges, dice, rounds
from undercroft.games.warcry.scenario import form
from undercroft.games.warcry.scenario.schema import Scenario
from undercroft.games.warcry.state import RED, SEATS, Fighter, Side, State, Task
from undercroft.games.warcry.warband import looks, muster
from undercroft.games.warcry.warband.schema import Ability, Warband

T = TypeVar("T")


def start(scenario: Scenario, setup: Setup, table: Table) -> State:
    scenario, dungeon = form.settled(scenario, setup.answers), scenario.terrain.dungeon
    warbands = {seat: form.warband(scenario, setup, seat) for seat in SEATS}
    deployment = scenario.deployment or _draw(table, (1, 2, 3, 4, 5, 6), "deployment")
    victory = scenario.victory or _draw(table, VICTORIES, "victory")
    twist = scenario.twist or (_draw(table, TWISTS, "twist") if dungeon else "none")
    is_quick = setup.answers.get("placing", "referee") == "referee"
    state = State(
        name=scenario.name,
        options=setup.options,
        terrain=bridges.at_start(scenario.terrain, twist),
        sides={
            seat: Side(
                seat=seat,
                name=each.name,
                abilities=_abilities(each, setup, dungeon),
                delegated=is_quick,
            )
            for seat, each in warbands.items()
        },
        fighters=[f for seat, each in warbands.items() for f in _fighters(each, seat, dungeon)],
        deployment=deployment,
        victory=victory,
        twist=None if twist == "none" else twist,
        features_each=scenario.features_each if dungeon else 0,
    )
    if scenario.story:
        table.tell("WC-PLN-1", ev.Told(scenario.story))
    table.tell("WC-PLN-1", ev.PlanDrawn(deployment, victory, state.twist))
    state.tasks = [Task("roles", dice.roll_off(table, "roles"))]
    rounds.settle(state, table)
    return state


def _draw(table: Table, cards: tuple[T, ...], purpose: str) -> T:
    return cards[table.roll(dice.Player(RED), D6, 1, purpose)[0] - 1]


def _abilities(warband: Warband, setup: Setup, dungeon: bool) -> dict[str, Ability]:
    """A warband's own are for its own faction, unless they name an ally's (WC-WAR-5)."""
    allies = {slug(each.faction) for each in warband.fighters if not muster.is_own(warband, each)}
    own = {
        f"own-{name}": ability
        if allies & {*ability.runemarks, *ability.any_of}
        else replace(ability, runemarks=(*ability.runemarks, slug(warband.faction)))
        for name, ability in warband.abilities.items()
    }
    older = ABILITIES["before-2025"] if "before_2025" in setup.options else {}
    return own | ABILITIES["universal"] | older | (ABILITIES["dungeon"] if dungeon else {})


def _fighters(warband: Warband, seat: Seat, dungeon: bool) -> list[Fighter]:
    profiles = muster.fielded(warband)
    names, portraits = looks.names(profiles), looks.portraits(profiles, warband.alliance)
    return [
        Fighter(
            id=f"{seat}-{place}",
            seat=seat,
            name=name,
            profile=replace(p, art=portrait),
            runemarks=(*p.runemarks, slug(p.faction or warband.faction)),
            radius=muster.radius(p, dungeon),
        )
        for place, (p, name, portrait) in enumerate(zip(profiles, names, portraits, strict=True), 1)
    ]
