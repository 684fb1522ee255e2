import pytest
from msgspec.json import encode

from tests.advanced.designs.drawn import enter, level, open_cell, read, say, trigger
from tests.advanced.position import QUIET
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev

pytestmark = pytest.mark.rule("AHQ-X-1")

LEVER = {"hazard": "lever", "at": [2, 2]}
ALONG = do.Move("H", (5, 0), tuple((x, 0) for x in range(1, 6)))
UNSEAL = {"do": "unseal", "at": [5, 0]}
FAR = [{"kind": "flag", "flag": "won", "text": "Win."}]


def with_triggers(*triggers, heroes="H", **parts):
    winning = trigger("step", {"do": "set", "flag": "won"}, at=[[8, 2]])
    return enter(level(triggers=[*triggers, winning], **parts), heroes, FAR)


def test_a_step_stops_a_walk_once_or_every_time():
    for repeat, again in ((False, (0, 0)), (True, (3, 0))):
        game = with_triggers(trigger("step", say("Click."), at=[[3, 0]], repeat=repeat)).do(ALONG)
        assert game.where("H") == (3, 0) and read(game) == ["Click."]
        back = do.Move("H", (0, 0), ((3, 0), (2, 0), (1, 0), (0, 0)))
        assert game.move("H", (4, 0)).do(back).where("H") == again


def test_a_trigger_whose_flag_is_not_set_gives_nothing_away():
    waiting = trigger("step", say("Click."), at=[[3, 0]], **{"if": [{"flag": "won"}]})
    games = with_triggers(waiting).do(ALONG), with_triggers().do(ALONG)
    assert len({encode((game.view("H"), game.last.events)) for game in games}) == 1


def test_a_section_is_seen_and_then_entered():
    game = with_triggers(
        trigger("seen", say("Seen."), at=[[8, 1]]), trigger("enter", say("In."), at=[[8, 1]])
    )
    assert read(open_cell(game)) == ["Seen."]
    assert read(game.move("H", (8, 0))) == ["In."] and game.where("H") == (6, 0)


def test_a_search_gives_what_the_trigger_says_in_place_of_the_roll():
    game = with_triggers(trigger("search", {"do": "give", "goods": "40 gold, rope"}))
    game.do(do.SearchTreasure("H"))
    assert (game["H"].gold, game["H"].gear["rope"]) == (40, 1)


def test_a_lever_opens_a_sealed_door_which_no_search_finds():
    game = with_triggers(trigger("use", UNSEAL, at=[[2, 2]]), door="sealed", features=[LEVER])
    assert not game.do(do.SearchDoors("H", "east")).known.dungeon.exits
    assert game.next_turn().refusal(do.Move("H", (2, 2)))
    game.put("H", (2, 1)).do(do.Use("H", "lever"))
    assert not game.door((5, 0)).is_open and game.feature("lever").spent


def test_a_lever_that_must_wait_for_another_can_be_tried_again():
    second = trigger("use", UNSEAL, at=[[2, 2]], **{"if": [{"flag": "first"}]})
    first = trigger("use", {"do": "set", "flag": "first"}, at=[[3, 1]])
    levers = [LEVER, LEVER | {"at": [3, 1]}]
    game = with_triggers(first, second, door="sealed", features=levers).put("H", (2, 1))
    assert game.do(do.Use("H", (2, 2))).told(ev.NothingFound)
    assert not game.next_turn().do(do.Use("H", (3, 1))).feature((2, 2)).tried
    assert game.next_turn().do(do.Use("H", (2, 2))).door((5, 0))


def test_a_chest_brings_monsters_into_a_section():
    bringing = {"do": "bring", "monsters": "2 zombie", "at": [5, 2]}
    chest = {"kind": "chest", "at": [2, 0], "holds": "nothing"}
    game = with_triggers(trigger("open", bringing, at=[[2, 0]]), features=[chest])
    game.put("H", (1, 0)).do(do.OpenChest("H", "chest"), f"{QUIET} 12 1")
    assert [each.kind for each in game.known.monsters] == ["zombie", "zombie"]


def test_a_death_waits_for_the_last_of_its_monsters():
    guards = [{"kind": "warrior", "at": [6, 0]}, {"kind": "warrior", "at": [8, 2]}]
    one, both = trigger("death", say("One."), at=[[6, 0]]), trigger("death", say("Both."))
    game = open_cell(with_triggers(one, both, monsters=guards, heroes="HD"), "12 1").end()
    game.put("warrior", (6, 0)).put("warrior 2", (4, 1)).put("D", (3, 1))
    assert read(game.attack("H", "warrior", "9 9,9,9,1")) == ["One."]
    assert read(game.attack("D", "warrior 2", "9 9,9,9,1")) == ["Both."]


def test_a_trigger_strikes_whoever_sets_it_off_or_the_whole_party():
    for whom, left in (("model", 4), ("party", 3)):
        hurting = trigger("step", {"do": "wound"}, at=[[3, 0]], whom=whom)
        game = with_triggers(hurting, heroes="HD").put("D", (0, 2)).do(ALONG)
        assert (game["H"].wounds, game["D"].wounds) == (3, left)


def test_its_tests_and_questions_are_for_whoever_sets_it_off():
    options = [{"label": "Yes", "then": [say("So be it.")]}, {"label": "No"}]
    asking = {"do": "choose", "text": "Well?", "options": options}
    tested = trigger("step", asking, at=[[3, 0]], **{"if": [{"test": "br"}]})
    assert read(with_triggers(tested).do(ALONG, "8", ["Yes"])) == ["So be it."]
    assert read(with_triggers(tested).do(ALONG, "9")) == []


def test_a_scenario_counts_its_turns_and_may_end_itself():
    count = trigger("turn", {"do": "count", "flag": "tide"}, repeat=True)
    for verb, winner in (("lose", "master"), ("win", "heroes")):
        ending = trigger("turn", {"do": verb}, **{"if": [{"flag": "tide", "is": 3}]})
        game = enter(level(), triggers=[trigger("start", say("Go.")), count, ending])
        assert read(game) == ["Go."] and not game.next_turn().known.outcome
        assert game.next_turn().known.outcome.winner == winner


def test_a_question_at_the_very_start_waits_until_the_party_sets_out():
    asking = {
        "do": "choose",
        "options": [{"label": "Yes", "then": [say("Good.")]}, {"label": "No"}],
    }
    game = enter(level(), triggers=[trigger("start", asking)])
    assert game.known.phase == "town" and read(game.end(answers=["Yes"])) == ["Good."]
