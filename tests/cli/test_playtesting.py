import pytest

from undercroft.lab.playtest import Results


@pytest.mark.parametrize("file", ["cellar.toml", "burrow.toml"])
def test_the_json_has_the_promised_keys_and_accounts_for_every_game(undercroft, file):
    ran = undercroft("playtest", file, "--games", "3", "--workers", "1", "--json")
    results = ran.json
    assert (ran.status, results["games"], list(results["wins"])) == (0, 3, ["heroes", "master"])
    assert sum(results["wins"].values()) + results["draws"] + results["unfinished"] == 3
    assert results["decisions"] > 3 and results["seconds"] > 0


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_set_up_that_the_game_turns_down_is_bad_input_and_no_crash(undercroft, workers):
    ran = undercroft("playtest", "cellar.toml", "--workers", workers, "--set", "players=Al,Al")
    assert ran == (1, "", "cellar.toml: error: players: two players have the same name\n")


@pytest.fixture
def asked(monkeypatch):
    """What the command asks of the lab, which here only pretends to play."""
    call = {}

    def pretend(ruleset, scenario, setup, **batch):
        call.update(batch, setup=setup)
        wins, reasons = {"heroes": 5, "master": 2}, {"won": 5, "slain": 2}
        return Results(
            games=8, wins=wins, unfinished=1, decisions=1234, seed=0, rounds=100, reasons=reasons
        )

    monkeypatch.setattr("undercroft.cli.playtesting.playtest", pretend)
    return call


def test_shares_are_of_all_games_with_the_unfinished_apart(undercroft, asked):
    lines = [
        " ".join(line.split()) for line in undercroft("playtest", "cellar.toml").out.split("\n")
    ]
    assert lines[:5] == [
        "The Cellar: 8 games, seed 0",
        "won by heroes 5 62.5%",
        "won by master 2 25.0%",
        "unfinished 1 12.5%",
        "Endings: won 5, slain 2",
    ]
    assert set(asked["setup"].seats.values()) == {"standard"}


def test_the_flags_reach_the_games_in_any_letter_case(undercroft, asked):
    flags = "--games 7 --seed 5 --workers 3 --bot Master=RANDOM --option one-damage"
    assert undercroft("playtest", "cellar.toml", *flags.split()).status == 0
    assert (asked["count"], asked["seed"], asked["workers"]) == (7, 5, 3)
    seats = asked["setup"].seats
    assert (seats["master"], seats["elf"]) == ("random", "standard")
    assert asked["setup"].options == ("one_damage",)


def test_a_preset_turns_on_its_options(undercroft, asked):
    undercroft("playtest", "cellar.toml", "--option=published-rulebook", "--option=rooms_only")
    options = asked["setup"].options
    assert "heroes_first" in options and "one_damage" not in options
    assert options.count("rooms_only") == 1


def test_each_game_has_its_own_options(undercroft, asked):
    assert undercroft("playtest", "cellar.toml", "--option=master_seat").status == 2
    undercroft("playtest", "gnawed-vault", "--option=published-rulebook")
    assert "tactics_table" in asked["setup"].options
    assert "master_seat" not in asked["setup"].options
    undercroft("playtest", "gnawed-vault", "--option=master-seat")
    assert asked["setup"].options == ("master_seat",)


def test_set_takes_each_choice_that_check_lists(undercroft, asked):
    settings = undercroft("check", "attic.xml", "--json").json["quests"][0]["settings"]
    assert "goal" in settings
    for name, choices in settings.items():
        for value in choices:
            assert undercroft("playtest", "attic.xml", "--set", f"{name}={value}").status == 0
            assert asked["setup"].answers == {name: value}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--games 0", "--games"),
        ("--workers 0", "--workers"),
        ("--bot random", "expected SIDE=LEVEL"),
        ("--bot heros=random", "did you mean 'heroes'?"),
        ("--bot master=person", "unknown level 'person'"),
        ("--option zzz", "the choices are: heroes_first"),
        ("--set weather=fine", "unknown setting 'weather'"),
        ("--set goal=zzz", "unknown goal 'zzz'"),
    ],
)
def test_a_wrong_flag_has_status_2_and_plays_nothing(undercroft, asked, flags, message):
    ran = undercroft("playtest", "attic.xml", "--json", *flags.split())
    assert (ran.status, ran.out, asked) == (2, "", {})
    assert message in ran.err
