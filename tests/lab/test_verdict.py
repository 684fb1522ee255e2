import pytest
from msgspec.structs import replace

from tests.lab.plans import cellar, stage
from tests.lab.test_totals import RULESET, game, study_of
from undercroft import games
from undercroft.core.engine.facts import Facts, side
from undercroft.core.engine.game import Outcome
from undercroft.lab import verdict
from undercroft.lab.plan import Played, Run
from undercroft.lab.totals import Study, Totals


def batch(clean=0, bloody=0, wiped=0, stuck=0):
    played = [game("heroes")] * clean + [game("heroes", deaths=1)] * bloody
    played += [game("master", deaths=4)] * wiped + [Played(None, 200, 1, Facts())] * stuck
    return study_of(*((each,) for each in played))


@pytest.mark.parametrize("name", ["heroquest", "advanced"])
def test_a_quest_that_kills_in_two_games_of_three_is_not_easy(name):
    ruleset, (totals,) = games.ruleset(name), batch(10, 17, 3).stages
    said = verdict.judged(ruleset, cellar(1).stages[0], totals)
    assert "won 90% of 30 games" in said and "died in 67%" in said
    assert "seems dangerous, though usually won. More games" in said
    assert not verdict.advice(ruleset, totals)


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ({"clean": 100}, "and no hero died: for these bots, the quest is very easy."),
        ({"clean": 15}, "seems on the easy side"),
        ({"clean": 140, "bloody": 60}, "is on the easy side"),
        ({"bloody": 100}, "is dangerous, though usually won"),
        ({"clean": 55, "wiped": 45}, "is in the balance"),
        ({"clean": 3, "wiped": 27}, "seems hard"),
        ({"wiped": 100}, "is very hard"),
        ({"clean": 5}, "too few to judge by"),
        ({"clean": 10, "stuck": 90}, "too many never ended to judge by"),
    ],
)
def test_the_grade_weighs_wins_deaths_and_doubt(counts, words):
    assert words in verdict.headline(RULESET, batch(**counts))


def test_a_comparison_tells_of_more_deaths_though_the_wins_are_the_same():
    pairs = [(game("heroes"), game("heroes", deaths=n % 2)) for n in range(40)]
    said = verdict.headline(RULESET, study_of(*pairs))
    assert "as often in B as in A" in said and "Hero deaths went up by 0.50 a game in B" in said


def test_a_campaign_that_was_always_won_tells_of_its_doubt_and_its_deaths():
    study = Study(RULESET, replace(cellar(2), kind="campaign"))
    for number in (1, 2):
        study.add(Run(number, number, (game("heroes"), game("heroes", deaths=number - 1))))
    assert verdict.headline(RULESET, study) == (
        "These bots won every quest in 100% of 2 campaigns (95% interval: 34% to 100%). "
        "The deadliest was The Cellar, where a hero died in 50% of games."
    )


def test_a_battle_tells_what_each_side_lost():
    totals, facts = Totals("red", {"red": 0, "blue": 0}), Facts()
    facts.deaths.update({side("red"): 5, side("blue"): 2})
    totals.add("1", Played(Outcome("red", "points"), 4, 1, facts))
    said = verdict.judged(games.ruleset("warcry"), stage("warcry", "slag-yard"), totals)
    assert said.endswith(
        "too few games to judge by. Fighter deaths a game: 5.0 for Red and 2.0 for Blue."
    )
