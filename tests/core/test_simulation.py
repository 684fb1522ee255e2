import pytest
from msgspec.structs import replace

from tests.core.toy import Dash, Drink, Rules, Step, Stubborn, Track, everybody, settle, start, toy
from undercroft.core.engine.dice import throw
from undercroft.core.engine.game import Outcome
from undercroft.core.engine.simulation import Simulation
from undercroft.core.match.attempt import Asked


def simulated(seed):
    log = []
    simulation = Simulation(toy(), Track(40), everybody("random"), seed, log.append)
    return simulation.play(), simulation.state, log


def played(match):
    return match.outcome, match.state, [replace(entry, why="") for entry in match.log()]


@pytest.mark.parametrize("seed", range(5))
def test_bots_play_the_same_game_in_a_match_even_if_it_pauses_at_every_roll(seed):
    straight, paused = (
        start(seed=seed, ann="random", bob="random", wolf="random", length=40) for _ in range(2)
    )
    settle(straight)
    paused.use_real_dice(dict.fromkeys(paused.players, ("dice",)))
    settle(paused)
    while dice := paused.wanted:
        assert not isinstance(dice, Asked)
        paused.enter_dice(dice.seat, throw(seed, dice.key, dice.die, dice.count))
        settle(paused)
    assert straight.outcome
    assert played(straight) == played(paused) == simulated(seed) != simulated(seed + 1)


@pytest.mark.parametrize(("length", "outcome"), [(4, Outcome("runners", "home")), (5, None)])
def test_a_game_that_reaches_the_round_limit_is_unfinished(length, outcome):
    ruleset = toy(round_limit=5, walker=Stubborn(Step()))
    assert Simulation(ruleset, Track(length), everybody("walker"), 0).play() == outcome


def test_a_win_that_comes_only_as_the_limit_is_reached_is_no_result():
    setup = replace(everybody("idle"), seats={"ann": "idle", "wolf": "walker"})
    simulation = Simulation(toy(round_limit=5, walker=Stubborn(Step())), Track(4), setup, 0)
    assert simulation.play() is None
    assert simulation.state.at["wolf"] == 4


def test_a_round_that_never_ends_leaves_the_game_unfinished():
    class Endless(Rules):
        def apply(self, race, seat, action, table):
            race.at[seat] -= 1
            assert race.at[seat] > -100_000

    assert Simulation(toy(Endless()), Track(), everybody("idle"), 0).play() is None


@pytest.mark.parametrize("cheat", [Stubborn(Drink()), Stubborn(Dash(), "twice")])
def test_a_bot_is_held_to_the_rules(cheat):
    with pytest.raises(AssertionError, match="the bot of ann"):
        Simulation(toy(cheat=cheat), Track(), everybody("cheat"), 0).play()


def test_a_listed_action_is_taken_on_trust_only_once_and_only_from_its_own_seat():
    judged = []

    class Watched(Rules):
        def actions(self, view, seat):
            return [Step()]

        def refusal(self, view, seat, action):
            judged.append(seat)

    simulation = Simulation(toy(Watched()), Track(40), everybody("random"), 0)
    seat, (action, _) = simulation.decide()
    simulation.apply(seat, action)
    assert judged == []
    simulation.apply(seat, action)
    assert judged == [seat]
    seat, (action, _) = simulation.decide()
    other = next(each for each in simulation.bots if each != seat)
    simulation.apply(other, action)
    assert judged[1:] == [other]
