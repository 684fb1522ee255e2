"""Orders as a match plays them, over several turns and with whatever the dice bring."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from tests.heroquest.position import BASE, door, position
from tests.heroquest.scene.pointing import labels, point
from tests.heroquest.scene.wanderer import Wanderer
from undercroft.core.engine.game import PERSON
from undercroft.games.heroquest.events import Attacked, DisarmRolled, MovementLost, RoundBegan
from undercroft.games.heroquest.scenario.schema import Start

SEEDS = range(4)
CORRIDOR = "BDEW" + "." * 20 + "#"
TURNINGS = [(0, 1), (12, 1), (13, 1)]


def table(drawing, seed, seats=None, **fields):
    """The blocks in the corridor's turnings are seen from the start, so that they are no news."""
    quest = position(drawing, blocks=TURNINGS, **fields).quest
    start = Start(squares=(*quest.starts[0].squares, *TURNINGS))
    return Wanderer(replace(quest, starts=(start,)), seed, seats)


def standing(player):
    return {hero.id: BASE.board.grid.xy(hero.at) for hero in player.view.known.party}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hero_is_carried_over_several_turns(seed):
    player = table("B" + "." * 23 + "#", seed, {"barbarian": PERSON})
    player.press("Move here", (22, 0))
    assert standing(player) == {"barbarian": (22, 0)} and player.view.known.round > 1
    assert not player.match.under_orders


@pytest.mark.parametrize("seed", SEEDS)
def test_the_others_wait_while_the_dwarf_goes_to_disarm_a_trap(seed):
    player = table("BDEW....p" + "." * 15 + "#", seed)
    player.press("Search for traps")
    while player.view.known.playing != "elf":
        player.press("End turn")
    player.press("Have the Dwarf", (8, 0))
    assert standing(player)["dwarf"] == (8, 0) and standing(player)["elf"] == (2, 0)
    assert all(trap.sprung for trap in player.view.known.traps)
    assert player.view.known.playing in ("dwarf", "elf") and not player.match.under_orders


@pytest.mark.parametrize("seed", SEEDS)
def test_the_dwarf_disarms_in_the_turn_in_which_he_walks_up(seed):
    player = table("BD.p" + "." * 20 + "#", seed, dict.fromkeys(("barbarian", "dwarf"), PERSON))
    player.press("Search for traps")
    player.press("Have the Dwarf", (3, 0))
    told = [type(entry.event) for entry in player.match.log()]
    assert told[: told.index(DisarmRolled)].count(RoundBegan) == 1


def test_with_a_monster_about_no_order_outlasts_the_turn():
    game = position("BD" + "." * 20 + "o")
    preview = point(game, 18, 0)
    assert labels(preview) == ["Move here"] and not preview.buttons[0].command.order.far


@pytest.mark.parametrize("seed", SEEDS)
def test_the_party_files_down_a_corridor_and_then_each_has_his_turn_again(seed):
    player = table(CORRIDOR, seed)
    player.press("Move the party", (23, 0))
    places = standing(player)
    assert places["barbarian"] == (23, 0)
    assert set(places.values()) == {(x, 0) for x in range(20, 24)}
    # The first to play walks off, and no leftover order takes another's turn to wait for him.
    known = player.view.known
    first = known.playing
    order = [hero.id for hero in known.heroes] * 2
    player.press("This turn only", (10, 0))
    for following in order[order.index(first) + 1 :][:3]:
        player.press("End turn")
        assert player.view.known.playing == following


@pytest.mark.parametrize("seed", SEEDS)
def test_the_party_gathers_before_a_door_is_opened(seed):
    player = table(CORRIDOR, seed, doors=[door((19, 0), (19, 1))])
    player.press("Gather the party, then", (19, 1))
    known = player.view.known
    assert known.doors[0].is_open and not player.match.under_orders
    assert known.playing == "barbarian" and not known.turn.rolled
    assert all(abs(x - 19) <= 2 for x, _ in standing(player).values())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_party_goes_home_with_its_captive(seed):
    goals = [{"kind": "rescue", "target": "Pip"}]
    player = table("PBDEW" + "." * 19 + "#", seed, exit=[(23, 0)], goals=goals)
    player.press("Free")
    player.press("Go home")
    if not player.match.outcome:  # that the goal is met is news, which stops them once
        player.press("Go home")
    assert player.match.outcome.reason == "goal"


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hero_is_carried_over_several_turns_while_his_captive_waits(seed):
    player = table("PB" + "." * 22 + "#", seed, {"barbarian": PERSON})
    player.press("Free")
    player.press("Move here", (22, 0))
    assert list(standing(player).values()) == [(22, 0), (0, 0)]
    assert not player.match.under_orders


def test_an_order_goes_on_past_bare_corridor():
    player = Wanderer(position(CORRIDOR).quest, 0)
    player.press("Move the party", (23, 0))
    assert standing(player)["barbarian"] == (23, 0)


def test_an_order_stops_at_anything_of_note():
    player = Wanderer(position(CORRIDOR, doors=[door((13, 1), (14, 1))]).quest, 0)
    player.press("Move the party", (23, 0))
    assert not player.match.under_orders
    assert max(x for x, _ in standing(player).values()) <= 12


def test_a_bots_reason_stands_by_its_deed_and_not_by_the_movement_that_it_gives_up():
    quest = position("B.y W..", y={"kind": "gargoyle", "move": 0}, goals=[{"kind": "clear"}]).quest
    player = Wanderer(quest, 1, {"barbarian": "standard", "wizard": PERSON})
    player.press("End turn")
    log = player.match.log()
    lost, deed = next(pair for pair in pairwise(log) if isinstance(pair[0].event, MovementLost))
    assert not lost.why and isinstance(deed.event, Attacked) and "Gargoyle" in str(deed.why)
