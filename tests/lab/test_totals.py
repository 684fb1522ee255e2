import pickle
from math import comb

import pytest
from msgspec.structs import replace

from tests.lab.plans import cellar, stage
from undercroft import games
from undercroft.core.engine.facts import Facts, side
from undercroft.core.engine.game import Outcome
from undercroft.lab import intervals, verdict
from undercroft.lab.plan import Crash, Played, Run
from undercroft.lab.totals import Study, Totals

RULESET = games.ruleset("heroquest")


def game(winner, rounds=10, deaths=0):
    facts = Facts()
    facts.deaths[side("heroes")] = deaths
    return Played(Outcome(winner, "goal" if winner == "heroes" else "dead"), rounds, 1, facts)


def study_of(*runs):
    plan = cellar(len(runs))
    study = Study(
        RULESET, plan if runs[0][1:] else replace(plan, stages=plan.stages[:1], kind="single")
    )
    for number, games_ in enumerate(runs, 1):
        study.add(Run(number, number, games_))
    return study


def test_intervals_are_those_of_the_textbooks():
    assert intervals.share(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe
    assert intervals.share(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)
    mean = intervals.Mean()
    for value in range(1, 11):
        mean.add(value)
    assert mean.estimate() == pytest.approx((5.5, 3.334, 7.666), abs=2e-3)


@pytest.mark.parametrize(("up", "down"), [(0.2, 0.2), (0.3, 0.05), (0.02, 0.1)])
def test_the_paired_interval_holds_the_true_change_about_95_times_in_100(up, down, pairs=60):
    held = sum(
        comb(pairs, gained)
        * comb(pairs - gained, lost)
        * up**gained
        * down**lost
        * (1 - up - down) ** (pairs - gained - lost)
        for gained in range(pairs + 1)
        for lost in range(pairs + 1 - gained)
        if not intervals.paired_shares(gained, lost, pairs).excludes(up - down)
    )
    assert 0.94 < held < 0.98


def test_a_difference_is_of_pairs_and_leaves_out_one_with_a_crash():
    won, lost = game("heroes", 20), game("master", 12)
    runs = [(won, won)] * 20 + [(lost, lost)] * 20 + [(lost, won)] * 10 + [(Crash("!"), won)]
    study = study_of(*runs)
    assert (study.difference.pairs, study.difference.rate.value, study.crashed) == (50, 0.2, 1)
    assert study.difference.means["rounds"].estimate().value == 1.6
    # The two rates' own intervals overlap, and only the pairing shows the change.
    assert study.stages[0].rate().high > study.stages[1].rate().low
    assert "won 20 points more often in B" in verdict.headline(RULESET, study)
    assert "may be luck" in verdict.headline(RULESET, study_of(*runs[:42]))


def test_the_typical_game_is_a_middling_one_and_the_worst_the_quickest_rout():
    wins = [game("heroes", rounds, deaths=3) for rounds in (50, 10, 30, 20, 90)]
    losses = [game("master", 5, 2), game("master", 9, 4), game("master", 7, 4)]
    (totals,) = study_of(*((each,) for each in wins + losses)).stages
    assert (totals.typical.ticket, totals.worst.ticket) == ("3", "8")


@pytest.mark.parametrize(
    ("wins", "count", "words"),
    [(5, 10, "too few to judge"), (55, 100, "in the balance"), (299, 300, "99.7% of 300")],
)
def test_the_verdict_claims_no_more_than_the_games_show(wins, count, words):
    runs = [(game("heroes" if n < wins else "master"),) for n in range(count)]
    assert words in verdict.headline(RULESET, study_of(*runs))


def test_the_verdict_of_a_battle_names_the_warband_that_won():
    warcry, battle = games.ruleset("warcry"), stage("warcry", "slag-yard")
    lists = {"red": "ashen-watch", "blue": "drowned-choir"}
    battle = replace(battle, setup=replace(battle.setup, answers=lists))
    totals = Totals("red", {"red": 5, "blue": 25})
    assert verdict.judged(warcry, battle, totals).startswith("Blue (The Drowned Choir) won 25 to 5")


def test_ten_times_the_games_take_no_more_room():
    runs = [(game("heroes", n % 7), Crash("!") if n % 2 else game("master")) for n in range(3000)]
    few, many = (len(pickle.dumps(study_of(*runs[:count]))) for count in (300, 3000))
    assert many < few + 40  # larger numbers
