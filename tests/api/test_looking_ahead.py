"""What a program needs to weigh its choices: actions that differ, and games to try them in."""

from dataclasses import astuple, replace
from random import Random

import pytest

import undercroft
from tests.conformance.cases import all_cases
from tests.conformance.heroquest import TRICKS
from tests.conformance.playing import Play
from tests.heroquest.position import door, position
from undercroft.api import sights
from undercroft.api.playing import Game
from undercroft.api.stepping import Stepping
from undercroft.core.engine.game import PERSON, Setup
from undercroft.games.heroquest.ruleset import RULESET

CASES = all_cases()


def public(action):
    return repr(astuple(replace(action, _inner=None)))


def stepping(ruleset, state, seed=0):
    setup = Setup({chair.seat: PERSON for chair in ruleset.chairs})
    return Game(Stepping(ruleset, None, setup, seed, state))


@pytest.mark.parametrize("case", CASES, ids=str)
def test_no_two_legal_actions_look_alike(case):
    play = Play(case, 1)
    for seat, _ in play.steps():
        legal = play.game.actions(play.view(seat), seat)
        assert len({public(sights.action(case.ruleset, each)) for each in legal}) == len(legal)


def test_a_squares_two_doors_are_told_apart_by_hand_and_by_spell():
    doors = [door((4, 3), (5, 3)), door((4, 3), (4, 4))]
    actions = stepping(RULESET, position("W", (4, 3), doors=doors).state).turn.actions
    beyond = [(4.5, 4.5), (5.5, 3.5)]
    opening = [(a.at, a.details["b"]) for a in actions if a.kind == "open"]
    casting = [a.details["door"] for a in actions if a.choice == "genie"]
    assert sorted(opening) == sorted(casting) == [((4.5, 3.5), each) for each in beyond]


def try_each_answer(turn, ruleset):
    for answer in turn.actions[:1] + turn.actions[-1:]:
        future = turn.imagine(1)
        there = future.turn
        assert (there.seat, there.question) == (turn.seat, turn.question)
        assert (there.actions, there.figures) == (turn.actions, turn.figures)
        assert not any(future.log(chair.seat) for chair in ruleset.chairs)
        future.play(answer)
        while (there := future.turn) and there.question:
            future = there.imagine(2)
            future.play(there.hint())
        assert ruleset.invariants(future._stepping.state) == []


@pytest.mark.parametrize("name", ["crowded", "tricks", "rich-master", "cinder-cross"])
def test_a_game_is_imagined_from_any_question(name):
    case = next(each for each in CASES if each.name == name)
    setup = Setup(**{f: getattr(case.setup, f) for f in Setup.__struct_fields__[1:]}, seats={})
    setup.seats.update(dict.fromkeys(case.setup.seats, PERSON))
    game, rng, asked = Game(Stepping(case.ruleset, case.scenario, setup, 1)), Random(1), 0
    while (turn := game.turn) and asked < 8:
        if turn.question:
            try_each_answer(turn, case.ruleset)
            asked += 1
        game.play(rng.choice(turn.actions) if turn.question else turn.hint())
    assert asked


def test_each_answer_has_its_own_sequel_and_the_dice_so_far_stand():
    start = position("Bo", turn="master").equip("barbarian", "potion-of-defense")
    game = stepping(RULESET, start.state, seed=1)
    game.play(next(action for action in game.turn.actions if action.kind == "attack"))
    turn, defences = game.turn, set()
    for seed in range(8):
        drunk, kept = turn.imagine(seed), turn.imagine(seed)
        assert "rolls" in drunk.turn.question == turn.question
        drunk.play(turn.actions[0])
        kept.play(turn.actions[-1])
        assert "drinks" in drunk.log("barbarian")[0] and "drinks" not in kept.log("barbarian")[0]
        defences.add(kept.turn.figures[0].health)
    assert len(defences) > 1 and game.turn.question == turn.question


def test_what_a_trigger_would_do_stays_a_secret():
    step = {"ask": "Drink?", "yes": [{"say": "It is poison."}]}
    start = position("B..", triggers=[{"when": "step", "at": [(1, 0)], "then": [step]}])
    game = stepping(RULESET, start.roll("11").state)
    game.play(next(action for action in game.turn.actions if action.at == (1.5, 0.5)))
    future, yes = game.turn.imagine(0), game.turn.actions[0]
    future.play(yes)
    game.play(yes)
    assert "It is poison." in game.log("barbarian")
    assert "It is poison." not in future.log("master")
    assert not future._stepping.state.hidden.triggers


def test_ones_own_bot_imagines_from_a_question_in_a_playtest():
    asked = []

    def careful(turn):
        if turn.question:
            try_each_answer(turn, RULESET)
            asked.append(turn.question)
        return turn.hint()

    quest = undercroft.load(TRICKS)
    own = quest.playtest(1, bots={"heroes": careful})
    assert asked and own.decisions == quest.playtest(1).decisions
