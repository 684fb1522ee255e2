"""How the easy and hard bots differ from the standard one."""

import msgspec
import pytest

from tests.warcry.battle.setting_up import TRIO
from tests.warcry.bots.playing import FAR
from tests.warcry.position import GAME, SWORD, fighter, position
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision, Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.engine.table import Question
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.bots import evaluation, hard, lookahead
from undercroft.games.warcry.questions import MELEE, NO
from undercroft.games.warcry.rules import victory
from undercroft.games.warcry.ruleset import RULESET

MAUL = msgspec.structs.replace(SWORD, attacks=5, damage=(3, 6))


def choice(level, game, name=None, luck=0):
    if name:
        game.activate(name)
    before = msgspec.json.encode(game.state)
    decision = RULESET.bot("red", level).choose(game.state, "red", game.actions(), Luck(luck))
    assert decision.why and not game.refusal(decision.action)
    assert msgspec.json.encode(game.state) == before
    return decision.action


def test_both_sides_have_every_level():
    for levels in RULESET.bots.values():
        assert list(levels) == ["easy", "standard", "hard", "random"]


def test_easy_spares_the_fighter_that_standard_would_finish():
    game = position(a=(5, 5), x=fighter((6.5, 5), damage=9), y=(5, 6.5))
    assert choice("standard", game, "a") == do.Attack("x")
    assert choice("easy", game) == do.Attack("y")


def test_easy_spends_dice_to_heal_but_not_to_hurt():
    fight = position(a=(5, 5), x=(6.5, 5), dice="6 6 6")
    assert choice("standard", fight, "a") == do.Use("onslaught", 6)
    assert choice("easy", fight) == do.Attack("x")
    hurt = position(a=fighter((5, 5), damage=6), x=FAR, dice="6 6")
    assert choice("easy", hurt, "a") == do.Use("respite", 6)


def test_easy_does_not_counter():
    game = position(a=(5, 5), x=fighter((6.5, 5), damage=9, toughness=5)).activate("a")
    question = Question(MELEE, "WC-REA-1", ("counter", NO), ("x", "a"))
    answers = [
        RULESET.bot("blue", level).answer(game.state, "blue", question, Luck(0))
        for level in ("standard", "easy")
    ]
    assert answers == ["counter", NO]


def test_easy_always_sets_out_and_sometimes_rests_after_one_move():
    game = position(a=(3, 3), x=FAR, victory="hold", objectives=[(20, 4)]).activate("a")
    assert all(choice("easy", game, luck=n).to[0] > 7 for n in range(12))
    game.do(choice("easy", game))
    assert {type(choice("easy", game, luck=n)) for n in range(12)} == {do.Move, do.Wait}


def test_hard_does_not_run_up_to_a_brute_who_has_yet_to_strike():
    gaps = {}
    for level in ("standard", "hard"):
        game = position(a=(5, 5), x=fighter((15, 5), weapons=(MAUL,), move=3), victory="attrition")
        game.activate("a")
        while game.state.activation:
            game.do(choice(level, game))
        gaps[level] = game.gap("a", "x")
    assert gaps["standard"] <= 1 and gaps["hard"] > 4


def test_hard_leaves_a_lost_objective_for_one_that_wins_the_battle():
    done = {"activated": True}
    game = position(
        a=(10, 10),
        x=fighter((5, 10), **done),
        y=fighter((5, 12), **done),
        z=fighter((5, 8), **done),
        victory="hold",
        objectives=[(7, 10), (22, 10)],
        round=5,
    )
    game.state.sides["red"].score = 1
    game.activate("a")
    while not game.state.outcome:
        game.do(choice("hard", game))
    assert victory.counts_for(game.state, game["a"], (22, 10))
    assert game.state.outcome.winner == "red"


@pytest.mark.parametrize("key", range(3))
def test_a_risk_on_one_die_is_weighed_at_its_true_odds_whatever_the_imagined_dice(key):
    terrain = {"pits": [(8, 0, 12, 22)], "weak": [(7.5, 4, 12.5, 6)]}

    def game():
        stepping = position(a=(6, 5), x=FAR, **terrain).activate("a")
        stepping.state.activation.actions = 1
        return stepping

    step = do.Move((10, 5))
    safe, fallen = (evaluation.worth(game().do(step, die).state, "red") for die in ("2", "1"))
    plan = lookahead.Candidate(Decision(step))
    found = lookahead.Lookahead(game().state, "red", key).worth(plan)
    assert fallen < safe and found == pytest.approx((5 * safe + fallen) / 6)


def test_hard_stops_when_its_work_is_spent(monkeypatch):
    tried = []
    worth = lookahead.Lookahead.worth
    monkeypatch.setattr(lookahead.Lookahead, "worth", lambda *a: tried.append(a) or worth(*a))
    game = position(a=(5, 5), x=(6.5, 5), y=(5, 6.5), z=(9, 9)).activate("a")
    choice("hard", game)
    assert len(tried) > 2
    tried.clear()
    monkeypatch.setattr(hard, "WORK", 1)
    choice("hard", game)
    assert len(tried) == 2


def test_a_copy_shares_nothing_that_can_change():
    def changeable(value):
        if isinstance(value, msgspec.Struct) and not value.__struct_config__.frozen:
            parts = msgspec.structs.astuple(value)
        elif isinstance(value, list | dict):
            parts = value.values() if isinstance(value, dict) else value
        else:
            return set()
        return {id(value)}.union(*map(changeable, parts))

    game = position(a=(5, 5), x=FAR, dice="2 2", objectives=[(9, 9)], treasure=[(15, 9)])
    state = game.use("a", "rush", 2).state
    assert state.copied() == state and not changeable(state.copied()) & changeable(state)


VICTORIES = [*RULESET.catalogue.victories]


@pytest.mark.parametrize("card", VICTORIES)
def test_hard_and_easy_play_a_small_battle_out_with_a_reason_for_each_move(card):
    maps = list(RULESET.scenarios.built_in().values())
    setup = Setup({"red": "hard", "blue": "easy"}, answers={"victory": card}, forces=TRIO)
    battle = Simulation(RULESET, maps[VICTORIES.index(card) % len(maps)], setup, 1)
    while battle.is_running():
        seat, decision = battle.decide()
        assert decision.why
        battle.apply(seat, decision.action)
    assert GAME.outcome(battle.state) and not RULESET.invariants(battle.state)
