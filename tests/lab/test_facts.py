"""Each game's facts, held against its events and its last state, and then as a report."""

import re

import pytest
from msgspec.structs import replace

from tests.lab.plans import QUEST, cellar, stage, studied
from tests.warcry.position import position
from undercroft import games
from undercroft.core.engine.events import Entry
from undercroft.core.engine.facts import side
from undercroft.core.engine.simulation import Simulation
from undercroft.games.warcry import events as battle
from undercroft.lab.plan import Plan, game_seed
from undercroft.lab.report import render
from undercroft.lab.report.heat import Board
from undercroft.lab.verdict import ranked

BURROW = """
version = 1
game = "advanced"
name = "The Burrow"
levels = 1
tables.room-type.1-12 = "quest"
"""
TWO_BOARDS = """
version = 1
game = "heroquest"
name = "The Stair"
goals = [{ kind = "explore" }]
pieces = [{ kind = "stairs", at = [1, 1] }]
passages = [{ a = { board = 1, at = [4, 3] }, b = { board = 2, at = [1, 1] } }]

[[boards]]
doors = [{ a = [4, 2], b = [5, 2] }]
monsters = [{ kind = "gargoyle", at = [3, 2] }]
treasure = [{ area = [22, 15], gold = 70 }]
"""
STAGES = {
    "heroquest": lambda: stage("heroquest", "twelfth-tide", ("wizard", "master")),
    "advanced": lambda: stage("advanced", BURROW, ("hero-4", "master")),
    "warcry": lambda: stage("warcry", "slag-yard"),
}
DEAD = {
    "heroquest": lambda state: sum(hero.status == "dead" for hero in state.known.heroes),
    "advanced": lambda state: sum(
        m.role == "hero" and m.life != "alive" for m in state.known.party
    ),
    "warcry": lambda state: sum(fighter.status == "down" for fighter in state.fighters),
}


@pytest.fixture(scope="module", params=list(STAGES))
def study(request):
    stages = (STAGES[request.param](),)
    return studied(Plan(game=request.param, stages=stages, count=1, seed=1, watched=True))


def total(counts, facet):
    return sum(count for _, count in ranked(counts, facet))


def test_watching_changes_nothing_and_counts_every_death_and_wound_once(study):
    plan, (totals,), entries = study.plan, study.stages, []
    (only,), facts = plan.stages, totals.facts
    unwatched = Simulation(
        games.ruleset(plan.game), only.scenario, only.setup, game_seed(1, 1), entries.append
    )
    assert (list(totals.endings), totals.decisions) == ([unwatched.play()], unwatched.decisions)
    dead = DEAD[plan.game](unwatched.state)
    assert total(facts.deaths, "figure") == total(facts.deaths, "cause") == dead > 0
    hurt = [e.event for e in entries if type(e.event).__name__ in ("Wounded", "Damaged")]
    assert total(facts.damage, "side") == sum(getattr(e, "lost", 0) or e.amount for e in hurt)
    theirs = total(facts.damage, "side") - facts.damage[side("master")]
    assert total(facts.damage, "cause") == total(facts.damage, "figure") == theirs
    assert all(key[1] for key, _ in ranked(facts.damage, "cause"))


def test_the_report_is_light_and_holds_all_that_it_refers_to(study):
    file, served = render(study, "undercroft playtest it", "/home")
    assert len(file.encode()) < 500_000 and "how bots fared" in file
    assert not re.search(r'(src|href)="[^#]|url\((?!#)|<script', file)
    assert set(re.findall(r'(?:href="|url\()#([^")]+)', file)) <= set(
        re.findall(r' id="([^"]+)', file)
    )
    assert file.count('<use href="#board-') >= 3
    assert f"--replay {game_seed(1, 1)}" in file and "<style" not in served


def test_places_and_causes_are_the_quests_own():
    totals = studied(cellar(12)).stages[0]
    facts, pit = totals.facts, ("trap", "Pit trap", (0, 4, 2))
    assert facts.sprung.keys() == {pit} and facts.damage[pit] == facts.sprung[pit] >= 6
    assert facts.traffic[0, 4, 2] >= facts.sprung[pit]
    stairs, lair = (
        ("room", "Room with the stairs", (0, 3, 2)),
        ("room", "Room with Grask", (0, 7, 2)),
    )
    squares = ranked(facts.damage, "square")
    assert facts.damage[stairs] == sum(lost for key, lost in squares if key[2][1] < 5) > 0
    assert facts.damage[lair] == sum(lost for key, lost in squares if key[2][1] >= 5)
    assert facts.damage["cause", "Grask", None] > 0
    assert [games for key, games in facts.missed.items() if key[1] == "Empty room"] == [12, 12]


def test_a_trigger_that_hurts_whoever_steps_on_it_counts_as_a_trap():
    triggers = """triggers = [
        { when = "start", then = [{ damage = 1 }] },
        { when = "step", at = [[3, 2], [4, 1], [4, 3]], then = [{ damage = 2 }] },
    ]"""
    stages = (stage("heroquest", QUEST + triggers, ("barbarian", "master")),)
    study = studied(Plan(game="heroquest", stages=stages, count=1, seed=1, watched=True))
    damage = study.stages[0].facts.damage
    assert damage["trap", "Trigger #2", (0, 4, 1)] == damage["cause", "Trigger #2", None] == 2


@pytest.mark.parametrize(
    ("squares", "bounds"),
    [
        ([(1, 1), (8, 3)], (0, 0, 13, 10)),
        ([(25, 18)], (13, 9, 13, 10)),
        ([(1, 1), (24, 3)], (0, 0, 26, 19)),
        ([], (0, 0, 26, 19)),
    ],
)
def test_a_map_closes_in_on_the_part_that_was_used(squares, bounds):
    assert Board("", "", (0, 0, 26, 19)).closing_in((0, *at) for at in squares).bounds == bounds


def test_nothing_is_gathered_unless_it_is_asked_for():
    played = []
    studied(replace(cellar(1), watched=False), each=lambda run: played.extend(run.games))
    assert [game.facts for game in played] == [None, None]


def test_each_board_has_its_own_facts_and_pictures():
    stages = (stage("heroquest", TWO_BOARDS, ("barbarian", "master")),)
    study = studied(Plan(game="heroquest", stages=stages, count=3, seed=1, watched=True))
    facts = study.stages[0].facts
    assert {board for board, _, _ in facts.traffic} == {0, 1}
    assert {key[2][0] for key, _ in ranked(facts.damage, "square")} == {1}
    assert facts.missed["secret", "Treasure: 70 gold", (1, 22, 15)] == 3
    assert render(study, "")[0].count('<use href="#board-1"') == 3


def test_a_warband_s_own_reaction_is_credited_with_its_damage():
    state = position(a=(3, 3), x=(5, 3)).state
    red, blue = (fighter.id for fighter in state.fighters)
    watcher = games.ruleset("warcry").statistics.watch(state)
    watcher.see(Entry(battle.AbilityUsed(red, "rush", 2, 1), "WC-ABL-2"))
    watcher.see(Entry(battle.Reacted(blue, "caltrops"), "WC-REA-1"))
    watcher.see(Entry(battle.Damaged(red, 2, 8), "WC-ABL-1"))
    assert watcher.close().damage["cause", "Caltrops (reaction)", None] == 2
