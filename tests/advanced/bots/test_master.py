import pytest

from tests.advanced.position import position, square, xy
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.engine.table import Question
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.bots.master.bot import MasterBot
from undercroft.games.advanced.dice import COUNTERS
from undercroft.games.advanced.questions import LAYOUT, MODEL, SQUARE
from undercroft.games.advanced.rules import zones
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.state import HEROES_SIDE, MASTER, MASTER_SIDE, Armed

BOT = MasterBot()
DICE = {do.Attack: "3", do.Shoot: "2", do.Run: "4"}  # every blow misses


def masters_phase(drawing, **more):
    game = position(drawing, master=True, **more)
    game.known.phase = "master"
    return game


def choice(game):
    return BOT.choose(game.view(MASTER), MASTER, game.actions(MASTER), Luck(0))


def play(game):
    """Up to the end of his phase; gives each decision."""
    made = []
    while not isinstance((decision := choice(game)).action, do.EndPhase):
        made.append(decision)
        game.do(decision.action, DICE.get(type(decision.action), ""), seat=MASTER)
        assert len(made) < 50
    return made


def done(game, kind):
    return [action for action, _ in play(game) if isinstance(action, kind)]


def answer(game, kind, about, answers):
    question = Question(kind, "", tuple(str(square(each)) for each in answers), (about,))
    return BOT.answer(game.view(MASTER), MASTER, question, Luck(0))


def test_under_the_solo_rules_he_only_proceeds_and_says_nothing():
    assert choice(position("H..w ....").end("5")) == (do.Proceed(), "")


def test_monsters_surround_a_hero_and_each_move_has_a_reason():
    made = play(masters_phase("....ww .H..ww ......"))
    assert sum(isinstance(action, do.Attack) for action, _ in made) == 4
    assert all(why for _, why in made)


def test_they_gang_up_on_the_hero_most_likely_to_fall():
    game = masters_phase("H.... ...ww D....").hurt("D", 1)
    assert [blow.target for blow in done(game, do.Attack)] == [game["D"].id] * 2


def test_the_strongest_gets_the_only_square():
    game = masters_phase(".|.w.c H/.... .|....")
    assert [blow.model for blow in done(game, do.Attack)] == [game["c"].id]


def test_the_front_rank_moves_along_to_let_another_in():
    game = masters_phase(".H|.. .w/w. ..|..")
    assert len(done(game, do.Attack)) == 2
    assert game.where("warrior") == (0, 0)


def test_one_that_may_strike_first_then_gives_up_its_square():
    game = masters_phase(".|... H/w.w .|...", options=["attack_then_move"])
    assert len(done(game, do.Attack)) == 2


def test_an_archer_shoots_before_the_fighters_block_its_line():
    game = masters_phase("H......g ...w....")
    assert choice(game).action == do.Shoot(game["g"].id, game["H"].id)


def test_an_archer_with_no_line_moves_to_one():
    game = masters_phase("...|g... H../.... ...|....")
    assert len(done(game, do.Move)) == 1
    assert zones.has_line(game.known, game["g"], game["H"].at)


def test_a_fireball_catches_the_most_heroes_and_no_monster():
    game = masters_phase("HD...... E......v ...w.... ...W....")
    caught = zones.under(game.known, zones.template(game.known, choice(game).action.square))
    assert caught == [game[name] for name in "HDE"]


def test_a_sentry_with_nobody_in_reach_raises_the_alarm():
    game = masters_phase("H..s| ....+ ....|")
    assert len(done(game, do.Attack)) == 1
    game = masters_phase("H..|s..| ...|...+ ...|...| ...+...|")
    assert done(game, do.Open) == [do.Open(game["s"].id, game.door((5, 1)).id)]


def test_pursuers_run_and_reopen_a_door():
    game = masters_phase(f"H.+{'.' * 12}w ..|{'.' * 13}")
    game.door((1, 0)).was_opened = True
    assert [type(action) for action, _ in play(game)] == [do.Run, do.Move, do.Open]


def test_a_mindstolen_hero_attacks_his_friends_and_a_maddened_one_strays():
    game = masters_phase("H...D ....W").afflict("H", "mindstolen")
    assert done(game, do.Attack) == [do.Attack(game["H"].id, game["W"].id)]
    game = masters_phase("DH.... ......").afflict("H", "maddened")
    assert not done(game, do.Attack) and game.where("H") == (5, 1)


@pytest.mark.parametrize(
    ("phase", "surprised", "archer", "warrior"),
    [("placing", HEROES_SIDE, 7, 1), ("nudging", MASTER_SIDE, 6, 2)],
)
def test_fighters_go_to_the_front_and_archers_to_the_back(phase, surprised, archer, warrior):
    game = masters_phase("H..w.g..")
    game.known.phase, game.known.fight.surprised = phase, surprised
    play(game)
    assert (game.where("g"), game.where("w")) == ((archer, 0), (warrior, 0))


def test_traps_and_fate_are_armed_in_silence():
    game = masters_phase("H+wL .|..").deal("trap", "trap", "fate", "fate")
    assert {why for _, why in play(game)} == {""}
    expected = [Armed("chest"), Armed("new-square"), Armed("death", monster=game["L"].id)]
    assert (game.hidden.armed, game.hidden.hand) == (expected, ["fate"])


def test_a_chests_trap_moves_to_the_floor_once_the_treasure_is_taken():
    game = masters_phase("H.. ... ...").deal("trap")
    play(game)
    game.add("chest", (2, 2), prize=True, spent=True).equip("H", "quest-treasure")
    play(game)
    assert game.hidden.armed == [Armed("new-square")]


@pytest.mark.parametrize(
    ("counter", "drawing"), [("wandering", "H..."), ("ambush", "H+w"), ("character", "H+w")]
)
def test_more_monsters_are_kept_for_when_they_will_tell(counter, drawing):
    game = masters_phase(drawing).deal(counter)
    if game.known.fight:
        game.known.fight.arrivals = True
    assert choice(game).action == do.EndPhase()
    assert choice(game.hurt("H", 1)).action == do.PlayCounter(counter)


def test_a_character_who_is_losing_strikes_and_then_escapes():
    game = masters_phase("Ha.. ...w").deal("escape")
    assert not done(game, do.PlayCounter)
    game = masters_phase("Ha.. ...w").deal("escape").hurt("a", 1)
    made = [action for action, _ in play(game)]
    assert do.Attack(game["a"].id, game["H"].id) in made
    assert made[-1] == do.PlayCounter("escape", game["a"].id)


@pytest.mark.parametrize("counter", COUNTERS)
def test_a_counter_that_he_keeps_changes_nothing_that_the_heroes_see(counter):
    def seen(*hand):
        made = play(masters_phase("H...w D.... ....g").deal(*hand))
        return [decision for decision in made if not isinstance(decision.action, do.Arm)]

    assert seen(counter) == seen() != []


def test_a_roaming_fireball_goes_for_the_most_heroes():
    game = masters_phase("H....... ........ .....D.E")
    assert xy(int(answer(game, SQUARE, "fireball", [(0, 0), (3, 1), (6, 1), (5, 2)]))) == (6, 1)


def test_a_stray_shot_hits_the_frailest_and_tiles_take_the_most_open_place():
    game = masters_phase("HDWw")
    assert answer(game, MODEL, "stray-shot", ["hero-2", "hero-4"]) == "hero-4"
    assert answer(game, LAYOUT, "tile", ["1,1,5,5", "2,1,5,5"]) == "1,1,5,5"
    assert xy(int(answer(game, LAYOUT, "chest", [(1, 1), (3, 1)]))) == (3, 1)


def test_in_a_real_game_his_moves_are_legal_and_all_but_the_secret_ones_have_reasons():
    scenario, log = RULESET.scenarios.built_in()["ninth-barrow"], []
    seats = {chair.seat: "standard" for chair in RULESET.chairs}
    game = Simulation(RULESET, scenario, Setup(seats, ("master_seat",)), 1, log.append)
    while game.is_running() and game.decisions < 600:
        seat, (action, why) = game.decide()
        if seat == MASTER:
            assert bool(why) != isinstance(action, do.Arm | do.Unarm | do.EndPhase)
        game.apply(seat, action)
    assert any(isinstance(e.event, ev.Wounded) and e.event.who.role != "monster" for e in log)
