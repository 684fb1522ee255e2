import re
import runpy
from pathlib import Path

import pytest

import undercroft
from undercroft import BadInput

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
ONE_OF_EACH = ["heroquest/drowned-bell", "advanced/gnawed-vault", "warcry/cinder-cross"]
BELL = undercroft.load(ONE_OF_EACH[0])


def as_hinted(turn):
    return turn.hint()


@pytest.mark.parametrize("example", EXAMPLES, ids=["play", "bot", "pettingzoo"])
def test_the_manuals_examples_run(example, tmp_path):
    (script := tmp_path / "example.py").write_text(example)
    assert "assert" in example
    runpy.run_path(str(script), run_name="__main__")


def test_the_manual_names_all_that_is_public():
    turn = BELL.start().turn
    made = BELL, BELL.start(), turn, turn.actions[0], turn.figures[0], BELL.playtest(1)
    names = [*undercroft.__all__, *(n for each in made for n in dir(each) if n[0] != "_")]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", MANUAL)] == []
    assert set(ONE_OF_EACH) < set(undercroft.scenarios())


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_a_game_played_by_hints_is_the_one_that_the_bots_play(name):
    scenario = undercroft.load(name)
    options = ["master_seat"] if scenario.game == "advanced" else []  # as when a person has it
    bots = dict.fromkeys(scenario.sides.values(), "standard")
    alone = scenario.start(seed=3, bots=bots, options=options)
    game, seat = scenario.start(seed=3), next(iter(scenario.sides))
    while turn := game.turn:
        game.play(turn.hint())
    assert (game.winner, game.log(seat)) == (alone.winner, alone.log(seat))
    assert len(game.log(seat)) > 50


def test_a_copy_goes_its_own_way_even_from_the_middle_of_an_action():
    game = BELL.start(seed=1, bots={"master": "standard"})
    while not (turn := game.turn).question:
        game.play(turn.hint())
    twin, told = game.copy(), game.log("elf")
    twin.play(turn.actions[-1])
    assert (game.log("elf"), game.turn.question) == (told, turn.question)
    again = game.copy()
    game.play(turn.actions[0])
    again.play(turn.actions[0])
    assert again.log("elf") == game.log("elf") != twin.log("elf")


def test_a_forbidden_action_is_refused_with_its_rule_and_changes_nothing():
    game = BELL.start(bots={"master": "standard"})
    roll = next(action for action in game.turn.actions if action.kind == "roll-move")
    game.play(roll)
    told = game.log("elf")
    with pytest.raises(BadInput, match=r"once a turn. \(HQ-MOVE-1\)"):
        game.play(roll)
    with pytest.raises(BadInput, match="not one of the turn's actions"):
        game.play(undercroft.Action("end-turn"))
    assert game.log("elf") == told


def test_a_move_says_where_it_ends():
    game = BELL.start(bots={"master": "standard"})
    game.play(next(action for action in game.turn.actions if action.kind == "roll-move"))
    move = next(action for action in game.turn.actions if action.kind == "move")
    game.play(move)
    assert [figure.at for figure in game.turn.figures if figure.id == "barbarian"] == [move.at]


def test_ones_own_bot_plays_the_same_games_in_a_worker():
    ours = BELL.playtest(2, seed=5)
    own = BELL.playtest(2, seed=5, workers=2, bots={"heroes": as_hinted})
    assert (own.wins, own.decisions) == (ours.wins, ours.decisions)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: undercroft.load("heroquest/drowned-bel"), "drowned-bell"),
        (lambda: undercroft.load("nowhere.toml"), "nowhere.toml: .* no such file"),
        (lambda: BELL.start(bots={"orcs": "easy"}), "unknown side"),
        (lambda: BELL.start(bots={"master": "cruel"}), "bots: unknown level 'cruel'"),
        (lambda: BELL.start(options=["flying"]), "options: unknown option 'flying'"),
        (lambda: BELL.start(warbands={"heroes": "x"}), "HeroQuest has no warbands"),
        (lambda: BELL.start(heroes=5), "heroes: a party has from 1 to 4"),
        (lambda: BELL.start(heroes=[]), "heroes: a party has from 1 to 4"),
        (lambda: BELL.start(heroes=["elv"]), "did you mean 'elf'"),
        (lambda: BELL.start(options="flying"), "options: unknown option 'flying'"),
        (lambda: BELL.playtest(2, workers=2, bots={"heroes": lambda turn: None}), "top level"),
        (lambda: BELL.playtest(0), "games: it must be from 1 to 1,000,000"),
        (lambda: BELL.playtest(workers=257), "workers: it must be from 1 to 256"),
        (lambda: BELL.playtest(1, bots={"heroes": lambda turn: None}), "not one of the turn's"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(BadInput, match=words):
        call()


def test_an_id_may_leave_out_its_game_and_a_figure_has_its_plain_name():
    turn = undercroft.load("drowned-bell").start().turn
    assert [each.name for each in turn.figures] == ["Barbarian", "Dwarf", "Elf", "Wizard"]


@pytest.mark.parametrize(
    ("name", "rival", "is_own"),
    [
        ("warcry/cinder-cross", "red", lambda figure: "blue" in figure.id),
        ("warcry/cinder-cross", "blue", lambda figure: "red" in figure.id),
        ("heroquest/drowned-bell", "heroes", lambda figure: figure.id not in BELL.sides),
    ],
)
def test_the_friendly_figures_are_those_of_the_seats_own_side(name, rival, is_own):
    game = undercroft.load(name).start(seed=1, bots={rival: "standard"})
    while len({is_own(each) for each in game.turn.figures}) < 2:
        game.play(game.turn.hint())
    assert all(each.friendly == is_own(each) for each in game.turn.figures)


def test_a_party_may_be_smaller_and_a_preset_turns_on_its_options():
    game = BELL.start(heroes=["elf", "Dwarf"])
    assert [each.name for each in game.turn.figures] == ["Dwarf", "Elf"]
    assert len(BELL.start(heroes=3).turn.figures) == 3
    preset, plain = (BELL.playtest(1, options=each) for each in ("published-rulebook", ()))
    assert preset.decisions != plain.decisions


def test_a_warband_is_chosen_by_its_id():
    game = undercroft.load(ONE_OF_EACH[2]).start(warbands={"red": "drowned-choir"})
    while len(game.turn.figures) < 8:
        game.play(game.turn.hint())
    names = {side: {f.name for f in game.turn.figures if f.id.startswith(side)} for side in "rb"}
    assert names["r"].isdisjoint(names["b"])
