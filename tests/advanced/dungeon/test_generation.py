"""Seeded dungeons. bench/dungeons.py runs the same checks over many more."""

from random import Random

import pytest

from bench import dungeons
from tests.advanced.position import scenario
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced import invariants
from undercroft.games.advanced.rules import exploring, placing, surprise, turns

rule = pytest.mark.rule
CRAMPED = {
    "passage-length": {"1-12": "one-section"},
    "passage-features": {"2-24": "two-doors"},
    "room-type": {"1-10": "hazard", "11": "lair", "12": "quest"},
    "room-doors": {"1-12": "two-doors"},
}
BARREN = {"passage-end": {"2-24": "dead-end"}, "room-type": {"1-12": "normal"}}


@rule("AHQ-GEN-10", "AHQ-GEN-14")
@pytest.mark.parametrize("tables", [CRAMPED, BARREN], ids=["cramped", "barren"])
def test_even_awkward_tables_make_dungeons_that_can_be_finished(tables):
    for seed in range(10):
        state = dungeons.generate(seed, dungeons.Tally(), scenario(tables=tables))
        assert not [*dungeons.faults(state), *invariants.map_faults(state.known.dungeon)], seed


@rule("AHQ-GEN-10", "AHQ-GEN-11", "AHQ-GEN-12")
def test_standard_dungeons_are_sound_and_follow_the_odds():
    tally = dungeons.Tally()
    for seed in range(40):
        assert not [*dungeons.faults(dungeons.generate(seed, tally))], seed
    laying = {
        row: deviation
        for row, deviation in dungeons.deviations(tally).items()
        if row[0].startswith(("passage-", "room-door", "room-type"))
    }
    assert max(laying.values()) < dungeons.MOST_DEVIATIONS
    tally["room-type", "quest"] *= 2
    assert dungeons.deviations(tally)["room-type", "quest"] > dungeons.MOST_DEVIATIONS


def test_the_checks_see_a_broken_dungeon():
    state = dungeons.generate(0, dungeons.Tally())
    dungeon = state.known.dungeon
    dungeon.levels[0].tiles.append(0)
    dungeon.exits[dungeon.tiles[0].exits[0]].beyond = None
    assert [*dungeons.faults(state)] == [
        "tiles overlap on level 1",
        "part of level 1 cannot be reached",
        "level 1 cannot be finished",
    ]


@pytest.mark.parametrize("horde", ["12 warrior, 1 sentry, 1 champion", "40 warrior"])
def test_a_full_party_and_a_horde_in_a_small_room(horde):
    """Nobody overlaps, everybody can do something, and the surplus is moved or left out."""
    tables = CRAMPED | {
        "room-type": {"1-12": "hazard"},
        "hazard": {"1-4": "wanderers", "5-8": "chasm", "9-12": "throne"},
        "wanderers": {"1-12": horde},
    }
    crowded = scenario(tables=tables, henchmen="8 man-at-arms")
    setup = Setup({chair.seat: "random" for chair in dungeons.RULES.chairs})
    for seed in range(6):
        log = []
        table = Simulation(dungeons.RULES, crowded, setup, seed, log.append)
        state, known, rng = table.state, table.state.known, Random(seed)
        while not known.met:
            way = known.dungeon.exits[rng.choice(known.dungeon.levels[0].unexplored)]
            way.is_open = way.was_opened = True
            exploring.explore(state, table, way)
        for model in known.party:
            placing.put_near(known, table, model, way.at, "")
        met = len(known.met[0].monsters)
        surprise.begin_combat(known, table)
        turns.settle(state, table)
        assert not invariants.broken(state), seed
        left_out = [e for e in log if isinstance(e.event, ev.Did) and e.event.what == "left-out"]
        assert len(known.monsters) + len(left_out) == met
        assert len(known.monsters) >= 9
        while known.phase != "heroes" and table.is_running():
            seat, decision = table.decide()
            table.apply(seat, decision.action)
        assert not invariants.broken(state), seed
        for hero in (hero for hero in known.able if hero.role == "hero"):
            assert do.EndTurn(hero.id) in table.game.actions(
                table.game.view(state, hero.seat), hero.seat
            )
