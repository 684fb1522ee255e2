import re
import shlex
from pathlib import Path

import pytest

import undercroft as api
from tests.packing import EXAMPLES, SHALLOWS, STATUS, WADERS, fen, head, laid_out, zipped

QUICK = ("--games", "1", "--workers", "1")
NEEDY = 'packs = ["fen"]' + SHALLOWS


@pytest.fixture
def files(folder):
    small = {
        "needy.toml": NEEDY,
        "bog.toml": head("bog", needs=["fen"]) + '[fighters.egret]\nlike = "fen:stilt"\n',
        "fen.zip": zipped(fen()),
    }
    laid_out(fen(), laid_out(small, folder) / "fen")
    return folder


def own_packs(undercroft):
    listed = undercroft("list", "--packs", "--json").json
    return [each for each in listed if each["id"] not in ("base", "ebb")]


def test_packs_are_imported_before_whatever_needs_them_and_then_listed(undercroft, files):
    assert undercroft("import", "needy.toml", "bog.toml", "fen").status == 0
    assert own_packs(undercroft) == [
        {"id": "fen", "game": "warcry", "name": "The Fen", "version": "1.0"},
        {"id": "bog", "game": "warcry", "name": "The Bog", "version": "1.0"},
    ]
    assert undercroft("list", "--json").json[-1]["id"] == "warcry/fen:shallows"
    assert undercroft("check", "needy.toml", "fen:shallows").status == 0


@pytest.mark.parametrize(
    "command",
    ["check needy.toml", "import needy.toml", "convert needy.toml a.html", "playtest needy.toml"],
)
def test_a_quest_says_which_pack_it_lacks(undercroft, files, command):
    ran = undercroft(*command.split())
    assert ran.status == 1
    assert "needy.toml: error: packs: The pack 'fen' is missing" in ran.out + ran.err
    assert not (files / "default").exists()


def test_a_needed_pack_can_be_given_beside_the_quest(undercroft, files):
    assert undercroft("check", "needy.toml", "fen.zip").status == 0
    assert undercroft("convert", "needy.toml", "a.toml", "--pack", "fen").status == 0
    assert 'packs = ["fen"]' in (text := (files / "a.toml").read_text()) and "Heron" not in text
    assert undercroft("playtest", "needy.toml", "--pack", "fen.zip", *QUICK).status == 0
    assert not (files / "default").exists()


def test_a_faulty_version_changes_nothing_and_brings_in_none_that_needs_it(undercroft, files):
    laid_out({"scenarios/shallows.toml": SHALLOWS.replace("waders", "x")}, files / "fen")
    assert (undercroft("import", "fen", "bog.toml").status, own_packs(undercroft)) == (1, [])
    undercroft("import", "fen.zip", "bog.toml")
    before = own_packs(undercroft)
    (files / "ring.toml").write_text(head(version="2", needs=["bog"]) + STATUS)
    ran = undercroft("import", "ring.toml")
    assert "needs: these packs need each other in a circle: 'fen' needs 'bog' needs" in ran.err
    assert (ran.status, own_packs(undercroft)) == (1, before)


def test_two_versions_of_a_pack_are_compared(undercroft, files):
    feeble = WADERS.replace("wounds = 20", "wounds = 1")
    laid_out(fen(pack_toml=head(version="2"), waders_toml=feeble), files / "new")
    flags = ["--pack", "fen", "--versus", "pack=new", "--warband", "red=fen:waders"]
    ran = undercroft("playtest", "cinder-cross", *flags, *QUICK)
    assert ran.status == 0 and "Pack The Fen, version 2" in ran.out
    assert "did you mean 'base'" in undercroft("playtest", "cinder-cross", "--pack", "bsae").err


@pytest.mark.parametrize("pack", EXAMPLES, ids=lambda path: path.name)
def test_each_games_example_is_played_by_workers_and_reported_on(undercroft, folder, pack):
    (entry,) = undercroft("check", str(pack), "--json").json["packs"]
    first = next(id_ for id_ in api.scenarios() if id_.startswith(entry["game"]))
    quest = str(pack) if (pack / "scenarios").exists() else first
    flags = ["--pack", str(pack), "--games", "2", "--workers", "2", "--report", "r.html", "--json"]
    ran = undercroft("playtest", quest, *flags)
    assert (ran.status, ran.json["games"]) == (0, 2)
    assert entry["name"] in (folder / "r.html").read_text("utf-8")


def test_a_program_gives_its_packs_when_it_starts(undercroft, files):
    quest = api.load("needy.toml")
    with pytest.raises(api.BadInput, match="The pack 'fen' is missing"):
        quest.start()
    assert quest.playtest(1, packs=["bog.toml", files / "fen"], bots={"red": first}).games == 1
    undercroft("import", "fen", "--data", "mine")
    game = api.load("cinder-cross", data="mine").start(packs="fen", warbands={"red": "fen:waders"})
    while not game.turn.figures or len(game.turn.figures) < 6:
        game.play(game.turn.hint())
    assert any("Stilt" in each.name or "Heron" in each.name for each in game.turn.figures)


def first(turn):
    return turn.actions[0]


def test_the_manuals_first_pack(undercroft, folder):
    page = (Path(__file__).parents[2] / "docs" / "packs.md").read_text("utf-8")
    pack, commands = re.findall(r"```(?:toml|sh)\n(.*?)```", page, re.DOTALL)
    (folder / "fen.toml").write_text(pack)
    for line in commands.splitlines():
        assert undercroft(*shlex.split(line)[1:]).status == 0, line


def test_a_circle_among_packs_that_are_imported_together_is_named(undercroft, folder):
    ring = {f"{a}.toml": head(a, needs=[b]) + STATUS for a, b in ("ab", "ba")}
    laid_out(ring, folder)
    ran = undercroft("import", *ring)
    assert (ran.status, ran.err.count("in a circle"), own_packs(undercroft)) == (1, 2, [])


def test_a_packs_warband_is_fielded_by_its_bare_id_with_no_warning(undercroft, folder):
    laid_out(fen(waders_toml=WADERS.replace('"spear"', '""')), folder / "fen")
    ran = undercroft("playtest", "cinder-cross", "--pack", "fen", "--warband", "red=waders", *QUICK)
    assert ran.status == 0 and "picture" not in ran.err
