"""A file that holds several quests."""

import pytest

from tests.formats.hquestbuilder.building import entry, file

WON = entry("{[[(A), START]] [[QUEST_OBJECTIVE_COMPLETED]] [[QUEST_COMPLETE]]}", "Easy")
LOST = entry("{[[(A), START]] [[QUEST_FAILED]]}", "Hard", B7="creature:orc")


@pytest.fixture(autouse=True)
def files(folder):
    (folder / "two.hqb").write_bytes(file(WON, LOST))
    (folder / "part.hqb").write_bytes(file({"title": "Torn"}, WON))


def test_check_reports_each(undercroft):
    ran = undercroft("check", "two.hqb", "--json")
    quests = [(q["quest"], q["name"], q["playable"], q["monsters"]) for q in ran.json["quests"]]
    orc = {"kind": "orc", "x": 6, "y": 1, "attack": 3, "defend": 2, "body": 1}
    assert (ran.status, quests) == (0, [(1, "Easy", True, []), (2, "Hard", True, [orc])])
    ran = undercroft("check", "part.hqb")
    assert ran.status == 1 and "part.hqb: error: quest 1, map: this key is missing" in ran.out
    assert 'part.hqb: quest 2, "Easy" can be played' in ran.out


def test_import_adds_all_that_can_be_played(undercroft):
    ran = undercroft("import", "two.hqb", "--json")
    assert (ran.status, [row["name"] for row in ran.json]) == (0, ["Easy", "Hard"])
    ran = undercroft("import", "part.hqb", "--json")
    assert (ran.status, [row["name"] for row in ran.json]) == (1, [None, "Easy"])


@pytest.mark.parametrize(("flags", "winner"), [((), "heroes"), (("--quest", "2"), "master")])
def test_playtest_plays_the_first_or_the_one_asked_for(undercroft, flags, winner):
    ran = undercroft("playtest", "two.hqb", "--games=2", "--workers=1", "--json", *flags)
    assert ran.json["wins"][winner] == 2


@pytest.mark.parametrize(("other", "name"), [("part.hqb", "Easy"), ("cellar.toml", "The Cellar")])
def test_another_version_of_the_file_is_compared_at_the_same_quest(undercroft, other, name):
    flags = ("--games=1", "--workers=1", "--json", "--quest=2", "--versus", other)
    results = undercroft("playtest", "two.hqb", *flags).json
    assert (results["name"], results["versus"]["name"]) == ("Hard", name)


@pytest.mark.parametrize(("source", "holds"), [("two.hqb", "2 quests"), ("cellar.toml", "1 quest")])
def test_playtest_says_how_many_there_are(undercroft, source, holds):
    ran = undercroft("playtest", source, "--quest=3")
    assert ran.status == 1 and f"there is no quest 3: it holds {holds}," in ran.err
