"""When triggers fire, and in which order."""

import pytest

from tests.heroquest.position import begin, door, position, quest
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.files.problems import BadInput
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.ruleset import RULESET

pytestmark = pytest.mark.rule("HQ-QUEST-5")

START = [{"squares": [(0, 0)]}]
CELL = door((1, 0), (1, 1))


def on(when, *steps, at=(), **more):
    steps = [{"say": step} if isinstance(step, str) else step for step in steps]
    return {"when": when, "at": at, "then": steps, **more}


def said(game):
    return [event.text for event in game.told(ev.Told)]


def test_start_and_round_triggers_run_before_the_first_turn_in_the_order_written():
    triggers = [on("round", "Drums."), on("start", "One."), on("start", "Two.")]
    game = begin(quest(starts=START, triggers=triggers), "B")
    assert said(game) == ["One.", "Two.", "Drums."]
    assert game.known.playing == "barbarian"


def test_a_start_trigger_that_asks_waits_for_the_party_to_set_out():
    asks = on("start", {"ask": "Paid?", "yes": [{"gold": 5}]})
    game = begin(quest(starts=START, triggers=[on("start", "Once."), asks]), "B")
    assert (game.known.phase, said(game), game.actions()) == ("threshold", [], [do.Ready()])
    game.do(do.Ready(), answers=["yes"])
    assert (said(game), game["barbarian"].gold, game.known.playing) == (["Once."], 5, "barbarian")


def test_a_step_trigger_stops_the_walk_and_fires_once():
    game = position("B....", triggers=[on("step", "Click.", at=[(2, 0)])]).roll("66").move((4, 0))
    assert (game.where("barbarian"), said(game)) == ((2, 0), ["Click."])
    assert said(game.move((1, 0)).move((4, 0))) == []
    assert game.where("barbarian") == (4, 0)


def test_a_trigger_that_only_counts_gives_nothing_away():
    counts = on("step", {"count": "steps"}, at=[(1, 0), (2, 0)], repeat=True)
    watched = position("B....", triggers=[counts]).roll("66").move((4, 0))
    plain = position("B....").roll("66").move((4, 0))
    assert (watched.known, watched.last.events) == (plain.known, plain.last.events)
    assert watched.hidden.flags == {"steps": 2}


def test_a_trigger_whose_condition_fails_is_not_spent():
    gong = on("step", "Gong.", at=[(1, 0)], **{"if": [{"flag": "armed"}]})
    game = position("B..", triggers=[gong, on("step", {"set": "armed"}, at=[(2, 0)])]).roll("66")
    assert said(game.move((2, 0))) == []
    assert said(game.move((0, 0))) == ["Gong."]


def test_the_last_hero_over_a_square_sets_it_off():
    game = position("DB...", triggers=[on("step", "Rumble.", at=[(2, 0)], last=True)])
    assert said(game.roll("11").move((3, 0))) == []
    assert said(game.end().roll("11").move((2, 0))) == ["Rumble."]


def test_revealing_entering_and_opening():
    triggers = [
        on("enter", "Enter.", at=[(4, 3)], repeat=True),
        on("reveal", "Reveal.", at=[(4, 3)]),
        on("open", "Open.", at=[(1, 1)]),
    ]
    game = position(".B", doors=[CELL], triggers=triggers).roll("66")
    assert said(game.do(do.Open((1, 0), (1, 1)))) == ["Open.", "Reveal."]
    assert said(game.move((1, 1))) == ["Enter."]
    assert said(game.move((2, 2))) == []
    assert said(game.move((1, 0)).move((1, 1))) == ["Enter."]


def test_a_search_trigger_takes_the_place_of_the_card_once():
    game = position("BD\n..", triggers=[on("search", {"gold": 30}, at=[(15, 11)])])
    game.do(do.SearchTreasure("K"))
    assert game["barbarian"].gold == 30
    assert game.end().do(do.SearchTreasure("K"), "gold-35").told(ev.CardDrawn)


@pytest.mark.parametrize(
    ("when", "search"), [("search-traps", do.SearchTraps()), ("search-doors", do.SearchDoors())]
)
def test_the_other_searches_count_only_where_they_are_made(when, search):
    triggers = [on(when, "Here.", at=[(15, 11)]), on(when, "Elsewhere.", at=[(1, 1)])]
    assert said(position("B.\n..", triggers=triggers).do(search)) == ["Here."]


def test_a_trap_trigger_follows_the_trap():
    game = position("BpD", triggers=[on("trap", {"damage": 2}, at=[(1, 0)])])
    assert game.roll("11").move((1, 0))["barbarian"].body == 5


def test_a_wandering_trigger_takes_the_place_of_the_monster():
    game = position("B.\n..", triggers=[on("wandering", "Only rats.")])
    game.do(do.SearchTreasure("K"), "wandering")
    assert (said(game), game.known.monsters) == (["Only rats."], [])


def test_a_death_trigger_waits_for_all_who_began_on_its_squares():
    game = position("gBg", triggers=[on("death", "Silence.", at=[(0, 0), (2, 0)])])
    assert said(game.attack("goblin", "KKK W")) == []
    assert said(game.turn("barbarian").attack("goblin 2", "KKK W")) == ["Silence."]


def test_a_named_monsters_death_can_win_the_quest_on_the_spot():
    boss = {"kind": "goblin", "name": "Snik"}
    triggers = [on("death", {"end": "win"}, "Never said.", name="snik")]
    game = position("BX", X=boss, reward=10, triggers=triggers).attack("Snik", "KKK W")
    assert (game.known.outcome.winner, game["barbarian"].gold, said(game)) == ("heroes", 10, [])


def test_a_heros_death_can_lose_it():
    game = position("BpD", triggers=[on("hero-death", {"end": "lose"})]).hurt("barbarian", 1)
    outcome = game.roll("11").move((1, 0)).known.outcome
    assert (outcome.winner, outcome.reason) == ("master", "failed")


def test_an_exit_trigger_runs_before_the_goals_are_judged():
    triggers = [on("exit", "Each.", repeat=True), on("exit", {"set": "out"}, last=True)]
    game = position("BD", goals=[{"kind": "flag", "target": "out"}], triggers=triggers)
    assert (said(game.do(do.Leave())), game.known.goals[0].status) == (["Each."], "open")
    assert (said(game.do(do.Leave())), game.known.outcome.winner) == (["Each."], "heroes")


def test_a_round_trigger_that_kills_the_hero_whose_turn_it_is_passes_play_on():
    doom = on("round", {"damage": 8}, **{"if": [{"tally": "round", "is": 2}]})
    game = position("BD", triggers=[doom]).end().end()
    assert (game.is_dead("barbarian"), game.known.playing) == (True, "dwarf")


def test_triggers_that_set_each_other_off_are_named():
    triggers = [
        on("start", "Harmless."),
        on("step", {"teleport": (3, 0)}, at=[(1, 0)], repeat=True),
        on("step", {"teleport": (1, 0)}, at=[(3, 0)], repeat=True),
    ]
    with pytest.raises(BadInput, match=r"triggers #2, #3: this is a loop"):
        position("B...", triggers=triggers).roll("11").move((1, 0))


def test_later_steps_wait_for_the_answer_through_a_save_and_the_monster_comes_once():
    summons = {"if": [{"flag": "rung", "is": 1}], "monster": {"kind": "orc"}}
    steps = {"count": "rung"}, {"ask": "Again?", "yes": [summons]}, "After."
    played = quest(starts=START, triggers=[on("search-traps", *steps)])
    journal = MemoryJournal()
    setup = Setup({"barbarian": PERSON, "master": "random"})
    Match.start(RULESET, played, setup, 1, journal).command(["barbarian"], do.SearchTraps())
    match = Match(RULESET, journal)
    assert (str(match.wanted.question.text), match.state.known.monsters) == ("Again?", [])
    assert ev.Told("After.") not in [entry.event for entry in match.log()]
    match.answer("barbarian", "yes")
    assert [monster.kind for monster in match.state.known.monsters] == ["orc"]
    assert [entry.event for entry in match.log()].count(ev.Told("After.")) == 1


def test_rounds_in_which_nobody_can_ever_play_are_a_loop():
    game = position(
        "B.",
        triggers=[
            on(
                "round",
                {"charm": "delayed"},
                repeat=True,
                **{"if": [{"tally": "round", "above": 1}]},
            )
        ],
    )
    with pytest.raises(BadInput, match="triggers #1: this is a loop"):
        game.end()


def test_a_change_out_of_sight_neither_stops_a_walk_nor_breaks_its_telling():
    far = {"monster": {"kind": "orc", "at": (7, 2)}}, {"block": [(5, 18)]}
    game = position("B....", triggers=[on("step", *far, at=[(2, 0)])]).roll("66").move((4, 0))
    assert (len(game.hidden.lurkers), game.last.events) == (
        1,
        [ev.Moved(game["barbarian"].who, (0, 1, 2, 3, 4))],
    )


def test_a_trigger_that_repeats_cannot_overfill_the_party_or_a_room():
    swarm = [{"monster": {"kind": "orc", "at": (1, 1)}}] * 15 + [{"ally": {"name": "Brand"}}] * 15
    game = position(".B", doors=[{"a": (1, 0), "b": (1, 1)}], triggers=[on("start", *swarm)])
    assert len(game.known.party) == 11
    assert len(game.do(do.Open((1, 0), (1, 1))).known.monsters) > 11
