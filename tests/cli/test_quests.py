import pytest

from undercroft.cli.output import harmless
from undercroft.server.data.store import Store


def test_every_listed_quest_passes_check_under_its_id(undercroft):
    rows = undercroft("list", "--json").json
    game_of = {row["id"]: row["game"] for row in rows}
    assert game_of["heroquest/drowned-bell"] == "heroquest"
    assert game_of["advanced/gnawed-vault"] == "advanced"
    for row, line in zip(rows, undercroft("list").out.splitlines(), strict=True):
        assert line.startswith(row["id"]) and row["name"] in line
    ran = undercroft("check", "--json", *(row["id"] for row in rows))
    assert (ran.status, ran.json["problems"]) == (0, [])
    assert [quest["name"] for quest in ran.json["quests"]] == [row["name"] for row in rows]


def test_check_outlines_a_quest(undercroft):
    ran = undercroft("check", "cellar.toml", "--json")
    (quest,) = ran.json["quests"]
    assert (ran.status, ran.err, ran.json["fighters"]) == (0, "", [])
    assert (quest["name"], quest["playable"]) == ("The Cellar", True)
    numbers = {"attack": 2, "defend": 1, "body": 1}
    assert quest["monsters"] == [{"kind": "goblin", "x": 7, "y": 2} | numbers]
    assert quest["doors"] == [
        {"a": [4, 2], "b": [5, 2], "secret": False},
        {"a": [1, 3], "b": [1, 4], "secret": True},
    ]


def test_a_warning_is_shown_but_is_no_failure(undercroft):
    ran = undercroft("check", "attic.xml")
    assert ran.status == 0
    assert "attic.xml: warning: " in ran.out and "Gramophone" in ran.out
    assert '"The Attic" can be played' in ran.out


def test_a_quest_with_an_error_is_outlined_but_not_playable(undercroft):
    ran = undercroft("check", "astray.toml", "--json")
    assert (ran.status, ran.json["quests"][0]["playable"]) == (1, False)
    assert "error" in [problem["level"] for problem in ran.json["problems"]]


@pytest.mark.parametrize("command", ["check", "playtest", "import"])
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("broken.xml", "broken.xml: error: line 8"),
        ("absent.toml", "absent.toml: error: file: there is no such file"),
        ("heroquest/drowned-bel", "did you mean heroquest/drowned-bell?"),
        ("deepwaren", "did you mean advanced/deepwarren?"),
        ("empty", "empty: error: file: it is a folder with no pack.toml"),
    ],
)
def test_bad_input_has_status_1_and_names_the_file_the_place_and_the_cause(
    undercroft, folder, command, source, message
):
    (folder / "empty").mkdir()
    if source == "empty" and command in ("check", "import"):  # to which a folder may be a book
        message = "empty: error: file: it holds no quest (.xml, .hqb or .toml) and no pack.toml"
    ran = undercroft(command, source, "--json")
    assert ran.status == 1
    assert message in ran.err
    assert ran.out == "" if command == "playtest" else ran.json
    assert not (folder / "default").exists()


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("astray.toml", "monster"),
        ("gappy.toml", "tables, room-type: there is a gap: no row for 12"),
    ],
)
def test_a_quest_with_an_error_is_not_played_and_is_imported_as_a_draft(undercroft, file, cause):
    for command, status in (("check", 1), ("playtest", 1), ("import", 0)):
        ran = undercroft(command, file, "--json")
        assert (ran.status, f"{file}: error: {cause}" in ran.err) == (status, True)
    assert ran.json[0]["draft"] and ran.json[0]["id"]


def test_a_backup_is_checked_and_imported_into_another_folder(undercroft, folder):
    assert "no such data folder" in undercroft("backup", "all.zip").err
    undercroft("import", "cellar.toml", "attic.xml", "warcry/ashen-watch")
    held = {"games": 0, "parties": 0, "quests": 2, "warbands": 1, "file": "all.zip"}
    assert undercroft("backup", "all.zip", "--json").json == held | {"problems": []}
    assert "--force" in undercroft("backup", "all.zip").err
    assert undercroft("check", "all.zip", "--json").json["backups"] == [held]
    assert "2 quests, 1 warband" in undercroft("import", "all.zip", "--data", "other").out
    assert (
        undercroft("backup", "all.zip", "--force", "--data", "other", "--json").json["quests"] == 2
    )
    (folder / "all.zip").write_bytes((folder / "all.zip").read_bytes()[:200])
    ran = undercroft("import", "all.zip")
    assert (ran.status, "cut short" in ran.err) == (1, True)


def test_a_file_comes_before_a_built_in_quest_of_its_name(undercroft, folder):
    assert undercroft("check", "Drowned-Bell").status == 0
    (folder / "cellar.toml").rename("drowned-bell")
    assert '"The Cellar"' in undercroft("check", "drowned-bell").out


def test_a_files_text_cannot_steer_the_terminal(undercroft, folder):
    assert harmless("a\x1b[2J\nb\u202ec\u00e9") == "a [2J b c\u00e9"
    (folder / "cellar.toml").rename("a\x1b[2J.toml")
    ran = undercroft("check", "a\x1b[2J.toml")
    assert ran.out.startswith("a [2J.toml: ")


def test_import_keeps_the_good_files_beside_a_bad_one_and_each_only_once(undercroft, folder):
    ran = undercroft("import", "attic.xml", "broken.xml", "cellar.toml", "attic.xml", "--json")
    assert ran.status == 1
    assert [row["name"] for row in ran.json] == ["The Attic", None, "The Cellar", "The Attic"]
    assert "Gramophone" in ran.err
    kept = {quest.id: quest.name for quest in Store(folder / "default").quests()}
    assert kept == {row["id"]: row["name"] for row in ran.json if row["id"]}
    assert len(kept) == 2


def test_import_uses_the_data_folder_given(undercroft, folder):
    ran = undercroft("import", "cellar.toml", "--data", "mine")
    assert (ran.status, ran.out) == (0, 'cellar.toml: "The Cellar" is in your library\n')
    assert [quest.name for quest in Store(folder / "mine").quests()] == ["The Cellar"]


def test_an_advanced_scenario_is_checked_and_imported_like_any_quest(undercroft, folder):
    (quest,) = undercroft("check", "burrow.toml", "--json").json["quests"]
    assert (quest["game"], quest["levels"], quest["tables"]) == ("advanced", 1, ["room-type"])
    assert list(quest["settings"]["party"]) == ["ready", "rolled"]
    assert undercroft("import", "burrow.toml", "cellar.toml").status == 0
    kept = {quest.name: quest.ruleset for quest in Store(folder / "default").quests()}
    assert kept == {"The Burrow": "advanced", "The Cellar": "heroquest"}
