"""When QuestDown's events fire, and what they take the place of."""

import pytest

from tests.formats.hquestbuilder.building import imported, played, said, warns
from undercroft.games.heroquest import actions as do

HURT = "You lose 2 Body Points."


def test_stated_harm_comes_on_top_of_a_pits():
    game = played(f"{{[[(A), ON_TRAP_TRIGGER(B4)]] {HURT}}}", B4="tile:pittrap")
    assert game.roll("11").move((3, 1))["barbarian"].body == 8 - 1 - 2


def test_a_chests_trap_does_the_stated_harm_and_no_other():
    notes = f"{{[[(A), ON_TRAP_TRIGGER(D5, B4)]] {HURT} [[SET(n,1)]] You lose 1 Body Point.}}"
    things = {"D5": "furniture:chesttrapW", "B4": "tile:pittrap"}
    assert played(notes, **things).do(do.SearchTreasure("A"))["barbarian"].body == 8 - 3
    assert played(notes, **things).roll("11").move((3, 1))["barbarian"].body == 8 - 4


@pytest.mark.rule("HQ-QUEST-5")
@pytest.mark.parametrize(
    ("event", "search", "thing", "key"),
    [
        ("ON_SEARCH_SECRETDOORS", do.SearchDoors(), "door:secretdoorE", "doors"),
        ("ON_SEARCH_TRAPS", do.SearchTraps(), "tile:pittrap", "traps"),
    ],
)
@pytest.mark.parametrize("repeat", ["", ":REPEAT"])
def test_an_event_takes_the_place_of_its_search(event, search, thing, key, repeat):
    game = played(f"{{[[(A), {event}{repeat}]] All seems sound.}}", C5=thing).do(search)
    assert (said(game), getattr(game.known, key)) == (["All seems sound."], [])
    assert len(getattr(game.turn("barbarian").do(search).known, key)) == (0 if repeat else 1)


def test_such_an_event_may_show_the_trap():
    game = played("{[[(A), ON_SEARCH_TRAPS]] [[SHOW(C5)]]}", C5="tile:pittrap", D5="tile:pittrap")
    assert [trap.at for trap in game.do(do.SearchTraps()).known.traps] == [2 * 26 + 4]


def test_a_new_turn_comes_as_the_masters_ends():
    game = played("{[[(A), ON_NEW_TURN]] You lose 1 Body Point.}")
    assert (said(game), game["barbarian"].body) == ([], 8)
    game.turn("barbarian")
    assert (game.known.round, game["barbarian"].body) == (2, 7)


@pytest.mark.parametrize(
    ("head", "at"),
    [
        ("(1), ON_SHOW(1)", (4, 3)),
        ("(A), ON_STEP(1)", (4, 3)),
        ("(1), ON_ENTER_ROOM(this)", (4, 3)),
        ("(1), ON_SHOW(B4)", (3, 1)),
    ],
)
def test_an_event_may_name_a_marker(head, at):
    quest, warnings = imported(f"{{[[{head}]] A cold hall.}}", D5="1")
    assert ([trigger.at for trigger in quest.triggers], warnings) == ([(at,)], [])


def test_an_objective_that_is_met_from_the_start_is_not_the_goal():
    notes = "{[[(A), START]] [[QUEST_OBJECTIVE_COMPLETED]]}"
    quest, warnings = imported(notes)
    assert quest.goals == () and warns(warnings, "met from the start")
    quest, _ = imported(notes + "{[[(B), EXIT]]}", D9="B")
    assert [goal.kind for goal in quest.goals] == ["escape"]


def test_harm_that_a_text_gives_to_each_hero_is_done_to_each():
    game = played("{[[(A), ON_NEW_TURN]] The air burns. Each hero loses 2 Body Points.}", "BD")
    game.turn("dwarf").turn("barbarian")
    assert (game["barbarian"].body, game["dwarf"].body) == (6, 5)
