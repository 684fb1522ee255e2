import pytest

from tests.warcry.files.examples import FEN_ROSTER, FIGHTERS, WARBAND


@pytest.fixture(autouse=True)
def files(folder):
    for name, text in {
        "fen.json": FIGHTERS,
        "wet.txt": FEN_ROSTER,
        "mounted.txt": FEN_ROSTER.replace("Stray Shade (60", "Heron Rider (150"),
        "lamps.toml": WARBAND,
        "dear.toml": WARBAND.replace("count = 5", "count = 12"),
    }.items():
        (folder / name).write_text(text, encoding="utf-8")


def test_check_gives_the_fighters(undercroft):
    ran = undercroft("check", "fen.json", "--json")
    assert (ran.status, ran.json["quests"], len(ran.json["fighters"])) == (0, [], 4)
    queen = {"name": "Bog Quéen", "points": 200, "move": 6, "toughness": 4, "wounds": 11}
    assert ran.json["fighters"][0].items() >= queen.items()
    ran = undercroft("check", "dear.toml", "--json")
    assert (ran.status, ran.json["warbands"][0]["legal"]) == (1, False)
    assert "1040 points" in ran.err


def test_a_roster_needs_its_fighters_from_the_library_or_a_flag(undercroft, folder):
    assert undercroft("check", "wet.txt").status == 1
    assert undercroft("check", "wet.txt", "--fighters", "fen.json").status == 0
    assert not (folder / "default").exists()
    assert "absent until you add them" in undercroft("import", "fen.json").err
    assert undercroft("import", "wet.txt", "wet.txt").status == 0
    rows = undercroft("list", "--warbands", "--json").json
    assert rows[0]["id"] == "warcry/ashen-watch"
    assert [(row["fighters"], row["points"]) for row in rows[4:]] == [(4, 420), (4, None)]
    for name in (rows[4]["id"], "wet feet"):
        assert '"Wet Feet", 4 fighters' in undercroft("check", name).out


def test_playtest_hands_each_side_its_warband(undercroft, monkeypatch):
    setups = []

    def conduct(ruleset, study, *_, **__):
        setups.append(study.plan.stages[0].setup)

    monkeypatch.setattr("undercroft.cli.playtest.command.conduct", conduct)
    sides = "--warband", "RED=lamps.toml", "--warband", "blue=drowned-choir"
    undercroft("playtest", "cinder-cross", "--json", *sides)
    undercroft("playtest", "cinder-cross", "--json")
    chosen, mirror = (setup.forces for setup in setups)
    assert "Lamplighters" in chosen["red"] and "Drowned Choir" in chosen["blue"] and not mirror


def test_imported_fighters_play_a_battle_to_its_end(undercroft):
    sides = "--warband", "red=mounted.txt", "--warband", "blue=lamps.toml"
    ran = undercroft("playtest", "slag-yard", "--games=1", "--json", "--fighters=fen.json", *sides)
    assert (ran.status, ran.json["games"], ran.json["unfinished"]) == (0, 1, 0)


@pytest.mark.parametrize(
    ("quest", "side", "status", "message"),
    [
        ("cinder-cross", "red=dear.toml", 1, "dear.toml: error: red warband: It costs 1040"),
        ("cinder-cross", "red=mounted.txt", 1, "Heron Rider is a Monster or Mount"),
        ("cinder-cross", "red=fen.json", 1, "a list of fighters"),
        ("cinder-cross", "red=ashen-witch", 1, "did you mean warcry/ashen-watch?"),
        ("cinder-cross", "green=ashen-watch", 2, "unknown side"),
        ("cellar.toml", "red=ashen-watch", 2, "HeroQuest has no warbands"),
        ("lamps.toml", "red=ashen-watch", 1, "name a map here"),
    ],
)
def test_playtest_refuses_a_warband_that_cannot_play(undercroft, quest, side, status, message):
    ran = undercroft("playtest", quest, "--fighters", "fen.json", "--warband", side)
    assert ran.status == status and message in ran.err
