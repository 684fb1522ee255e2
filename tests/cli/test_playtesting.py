import csv
import signal
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.cli.conftest import QUEST
from undercroft import games
from undercroft.core.engine.game import Outcome
from undercroft.core.match.match import Match
from undercroft.lab import plan
from undercroft.lab.plan import Played, Run, game_seed
from undercroft.server.data.store import Store

WON = Path(__file__).parents[1] / "fixtures" / "heroquest-won.undercroft"
QUICK = "playtest", "cellar.toml", "--games=4", "--workers=1"
FILES = "--report=out.html", "--csv=out.csv"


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
    assert ran == (1, "", "cellar.toml: error: players: The same name is given twice.\n")


@pytest.fixture
def asked(monkeypatch):
    """What the command asks of the lab, which here only pretends to play."""
    call = {}

    def pretend(ruleset, study, crew, **_):
        stages = study.plan.stages
        call.update(plan=study.plan, workers=crew and crew.size, setup=stages[0].setup)
        endings = [Outcome("heroes", "won")] * 5 + [Outcome("master", "slain")] * 2 + [None]
        for number, outcome in enumerate(endings, 1):
            study.add(Run(number, number, (Played(outcome, 12, 100),) * len(stages)))
        study.runs = study.plan.count

    monkeypatch.setattr("undercroft.cli.playtest.command.conduct", pretend)
    return call


def test_shares_are_of_all_games_with_the_unfinished_apart(undercroft, asked):
    lines = [
        " ".join(line.split()) for line in undercroft("playtest", "cellar.toml").out.split("\n")
    ]
    assert lines[:6] == [
        "The Cellar: 8 games, seed 0",
        "Heroes: standard bot; Master: standard bot; Barbarian, Dwarf, Elf and Wizard",
        "won by heroes 5 62.5% (95%: 30.6% to 86.3%)",
        "won by master 2 25.0% (95%: 7.1% to 59.1%)",
        "unfinished 1 12.5%",
        "endings: won 5, slain 2",
    ]
    assert set(asked["setup"].seats.values()) == {"standard"}


def test_the_flags_reach_the_games_in_any_letter_case(undercroft, asked):
    flags = "--games 7 --seed 5 --workers 3 --bot Master=RANDOM --option one-damage"
    assert undercroft("playtest", "cellar.toml", *flags.split()).status == 0
    assert (asked["plan"].count, asked["plan"].seed, asked["workers"]) == (7, 5, 3)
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
        ("--heroes 5", "from 1 to 4 heroes"),
        ("--heroes elf,dwarv", "did you mean 'dwarf'?"),
        ("--versus hero=2", "did you mean 'heroes'?"),
        ("--versus heroes=4", "the two versions are the same"),
        ("--versus heroes=2 --campaign", "campaigns cannot be compared"),
        ("--campaign", "names no next one"),
        ("--scheduler tcp://127.0.0.1:1 --workers 2", "a cluster has its own workers"),
    ],
)
def test_a_wrong_flag_has_status_2_and_plays_nothing(undercroft, asked, flags, message):
    ran = undercroft("playtest", "attic.xml", "--json", *flags.split())
    assert (ran.status, ran.out, asked) == (2, "", {})
    assert message in ran.err


def rows(name="out.csv"):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_second_version_is_the_first_with_its_changes(undercroft, asked):
    flags = "--heroes=Elf,dwarf --option=one_damage --option=rooms_only --bot=master=random"
    changes = "attic.xml heroes=1 no-option=one_damage option=one_search bot=heroes=random"
    undercroft(*QUICK, *flags.split(), *(f"--versus={each}" for each in changes.split()))
    first, second = asked["plan"].stages
    assert (first.scenario.name, second.scenario.name) == ("The Cellar", "The Attic")
    assert first.setup.seats == {"dwarf": "standard", "elf": "standard", "master": "random"}
    assert second.setup.seats == {"barbarian": "random", "master": "random"}
    assert second.setup.options == ("rooms_only", "one_search")


def test_a_comparison_plays_what_each_version_would_alone(undercroft):
    both = undercroft(*QUICK, "--versus=bot=heroes=random", "--games=2", "--json").json
    alone = undercroft(*QUICK, "--bot=heroes=random", "--games=2", "--json").json
    assert both["versus"]["decisions"] == alone["decisions"] != both["decisions"]
    assert both["difference"]["change"] == (alone["wins"]["heroes"] - both["wins"]["heroes"]) / 2


def test_a_party_comes_from_a_file_or_from_the_data_folder(undercroft, asked):
    assert undercroft(*QUICK, f"--party={WON}").status == 0
    (exported,) = asked["plan"].stages
    assert any(
        each.gold for each in games.ruleset("heroquest").campaign.members(exported.setup.party)
    )
    ran = undercroft(*QUICK, f"--party={exported.party}")
    assert ran.status == 1 and "unknown party" in ran.err
    undercroft("import", str(WON))
    undercroft(*QUICK, f"--party={exported.party.upper()}")
    assert asked["plan"].stages == (exported,)
    assert undercroft(*QUICK, "--party=attic.xml").status == 1


def test_a_campaign_follows_next_and_carries_the_party_into_its_replays(undercroft, folder):
    (folder / "cellar.toml").write_text('next = "loft"\nreward = 400' + QUEST)
    (folder / "loft.toml").write_text('next = "cellar"' + QUEST.replace("Cellar", "Loft"))
    found = undercroft(*QUICK, "--campaign", "--json", *FILES).json
    assert [(q["name"], q["games"]) for q in found["quests"]] == [
        ("The Cellar", 4),
        ("The Loft", 4),
    ]

    first, second = rows()[:2]
    ran = undercroft(*QUICK, "--campaign", f"--replay={second['seed']}/2", "--json")
    ruleset = games.ruleset("heroquest")
    with closing(Store(folder / "default").open_game(ran.json["game"])) as save:
        match = Match(ruleset, save)
        scenario, setup = match.content()
    assert (scenario.name, match.step) == ("The Loft", int(second["decisions"]))
    assert (
        sum(each.gold for each in ruleset.campaign.members(setup.party)) == int(first["gold"]) > 0
    )
    assert undercroft(*QUICK, "--replay=12/2").status == 1


def test_a_quests_name_stays_text_in_the_report_and_the_rows(undercroft, folder):
    (folder / "cellar.toml").write_text(QUEST.replace("The Cellar", "=1+<script>;@2"))
    assert undercroft(*QUICK, "--heroes=2", *FILES).status == 0
    assert [row["scenario"] for row in rows()] == ["'=1+<script>;'@2"] * 4
    page = (folder / "out.html").read_text(encoding="utf-8")
    assert "<script" not in page and "=1+&lt;script&gt;" in page
    assert "undercroft playtest cellar.toml --heroes 2 --replay " in page


@pytest.fixture
def on_game(monkeypatch):
    """Has something happen as the game of a number begins."""
    play, deeds = plan.play, {}

    def played(ruleset, scenario, setup, seed, *more):
        deeds.get(seed, lambda: None)()
        return play(ruleset, scenario, setup, seed, *more)

    monkeypatch.setattr(plan, "play", played)
    return lambda number, deed: deeds.update({game_seed(0, number): deed})


def test_a_crash_is_named_and_not_counted_and_the_rest_is_played(undercroft, folder, on_game):
    on_game(2, lambda: 1 / 0)
    ran = undercroft(*QUICK, "--json", *FILES)
    assert (ran.status, ran.json["games"], ran.json["crashed"]) == (3, 3, 1)
    assert sum(ran.json["wins"].values()) == 3
    assert f"seed {game_seed(0, 2)} crashed: ZeroDivisionError" in ran.err
    assert [row["result"] == "crashed" for row in rows()] == [False, True, False, False]
    assert f"Seed {game_seed(0, 2)}: Zero" in (folder / "out.html").read_text(encoding="utf-8")


def test_a_loop_in_some_games_names_their_seeds_and_keeps_the_others(undercroft, folder):
    loop = """
    [[triggers]]
    when = "round"
    if = [{ tally = "round", is = 2 }]
    then = [{ set = "cursed", roll = 2 }, { monster = { kind = "goblin", name = "Imp" } },
            { damage = 9, who = "Imp" }]
    [[triggers]]
    when = "death"
    repeat = true
    if = [{ flag = "cursed", is = 1 }]
    then = [{ monster = { kind = "goblin", name = "Imp" } }, { damage = 9, who = "Imp" }]
    """
    (folder / "cellar.toml").write_text(QUEST + loop)
    ran = undercroft(*QUICK, "--json", *FILES)
    looped = [row["seed"] for row in rows() if row["result"] == "crashed"]
    assert (ran.status, ran.json["games"]) == (1, 4 - len(looped)) and 0 < len(looped) < 4
    (line,) = [line for line in ran.err.splitlines() if "triggers #2: this is a loop" in line]
    assert line.startswith("cellar.toml: error: ") and all(seed in line for seed in looped)
    assert undercroft("playtest", "cellar.toml", "--replay", looped[0], "--json").json["game"]


def test_a_level_for_a_master_who_has_no_seat_is_said_to_change_nothing(undercroft, asked):
    flags = ("playtest", "burrow.toml", "--bot=master=random")
    solo, seated = undercroft(*flags), undercroft(*flags, "--option=master_seat")
    assert "Master: the solo rules" in solo.out and "only with the option master_seat" in solo.err
    assert "Master: random bot" in seated.out and not seated.err


def test_ctrl_c_keeps_the_results_so_far(undercroft, folder, on_game):
    on_game(3, lambda: signal.raise_signal(signal.SIGINT))
    ran = undercroft(*QUICK, "--json", *FILES)
    assert (ran.status, ran.json["games"], ran.json["stopped"], len(rows())) == (130, 2, True, 2)
    assert "Stopped after 2 of 4" in (folder / "out.html").read_text(encoding="utf-8")
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize("flag", ["--games=1", "--set=players=Al,Al"])
def test_a_run_with_no_results_leaves_the_old_files(undercroft, folder, on_game, flag):
    for name in ("out.html", "out.csv"):
        (folder / name).write_text("old")
    before = sorted(folder.iterdir())
    on_game(1, lambda: 1 / 0)
    assert undercroft(*QUICK, flag, *FILES).status in (1, 3)
    assert (folder / "out.html").read_text() == (folder / "out.csv").read_text() == "old"
    assert sorted(folder.iterdir()) == before


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--report=nowhere/out.html", "it cannot be written"),
        ("--csv=.", "it is a folder"),
        ("--report=cellar.toml", "it is no .html file"),
        ("--report=same --csv=same", "name two files"),
    ],
)
def test_a_file_that_cannot_be_written_is_refused_before_play(undercroft, asked, flag, cause):
    ran = undercroft(*QUICK, *flag.split())
    assert (ran.status, asked) == (1, {}) and cause in ran.err


def test_a_cluster_needs_its_extra(undercroft, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = undercroft("playtest", "cellar.toml", "--scheduler=tcp://127.0.0.1:1")
    assert ran.status == 1 and "pip install dask distributed" in ran.err
