"""The campaign that ships in The Long Ebb."""

import pytest

from undercroft.core.content.effects import SetFlag
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.formats import built_in
from undercroft.games.heroquest import invariants
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.schema import Stats

QUESTS = {
    id_.partition(":")[2]: quest
    for id_, ruleset, quest in built_in.of_expansions()
    if ruleset is RULESET
}
OLD = ("barbarian", "dwarf", "elf", "wizard")
NEW = QUESTS["plughole"].party


def game(name, heroes=NEW, **flags):
    flags = {f"ebb-{flag}": value for flag, value in flags.items()}
    setup = Setup(dict.fromkeys([*heroes, "master"], "standard"), flags=flags)
    return Simulation(RULESET, QUESTS[name], setup, 1)


def played_until(simulation, is_there):
    while not is_there(simulation.state.known):
        seat, decision = simulation.decide()
        simulation.apply(seat, decision.action)
    return simulation.state


def parts(quest):
    return [part for _, part in script.parts("", quest)]


def test_the_quests_are_in_playing_order_and_every_way_leads_to_one_of_them():
    first, last = "harbour-bottom old-saltmere even-keel", "pickling-house salt-cathedral plughole"
    assert list(QUESTS) == [*first.split(), *last.split()]
    sequels = {name for each in QUESTS.values() for name in RULESET.scenarios.cover(each).sequels}
    assert sequels == {*QUESTS} - {"harbour-bottom"}


def test_each_has_a_board_of_its_own_and_between_them_they_use_every_monster():
    boards = [board.board.name for quest in QUESTS.values() for board in layout.boards(quest)]
    assert len(set(boards)) == len(boards) == 7
    kinds = {
        each.kind for quest in QUESTS.values() for each in parts(quest) if isinstance(each, Stats)
    }
    assert {id_ for id_ in QUESTS["plughole"].catalogue.monsters if ":" in id_} <= kinds


def test_every_flag_of_the_campaign_is_remembered_wherever_it_is_used_and_is_both_set_and_tested():
    written, tested = set(), set()
    for quest in QUESTS.values():
        used = [each for each in parts(quest) if getattr(each, "flag", "").startswith("ebb-")]
        assert {each.flag for each in used} <= {*quest.remembers}
        written |= {each.flag for each in used if isinstance(each, SetFlag)}
        tested |= {each.flag for each in used if not isinstance(each, SetFlag)}
    assert written == tested == {flag for each in QUESTS.values() for flag in each.remembers}


def test_what_the_party_did_before_changes_the_cathedral():
    def at_the_start(**flags):
        state = played_until(game("salt-cathedral", **flags), lambda known: known.round)
        gargoyles = sum(each.monster.kind == "gargoyle" for each in state.hidden.lurkers)
        return gargoyles, len(state.known.heroes), sum(lock.locked for lock in state.hidden.locks)

    assert at_the_start(wreck=1) == (0, 4, 1)
    assert at_the_start(wreck=1, village=1, admiral=1, vestry=1) == (2, 5, 0)


def test_the_chain_and_the_lullaby_weaken_the_thirst():
    def thirst(known):
        return next((each for each in known.monsters if each.kind == "ebb:thirst"), None)

    met = thirst(played_until(game("plughole", chain=1, lullaby=1), thirst).known)
    assert {("attack", -1), ("defend", -1)} <= {(each.stat, each.by) for each in met.lastings}
    assert met.has("rooted")


def test_the_hole_throws_out_the_partys_followers_too():
    simulation = game("plughole", NEW[:3], chain=1, lullaby=1)
    state = played_until(simulation, lambda _: simulation.state.hidden.flags.get("plugged"))
    rows = {each.name: state.known.board.grid.xy(each.at)[1] for each in state.known.party}
    assert "Maren Tull" in rows and min(rows.values()) >= 15


@pytest.mark.parametrize(
    ("name", "heroes"),
    list(zip(QUESTS, [NEW, OLD[:1], OLD, (*OLD[:2], *NEW), OLD[2:], NEW], strict=True)),
)
def test_bots_play_each_to_its_end(name, heroes):
    simulation = game(name, heroes)
    assert simulation.play().reason in ("goal", "dead")
    assert invariants.broken(simulation.state) == []
