"""Whole files: several quests, odd spellings, limits, and the real one."""

import json

import pytest

import undercroft
from tests.formats.hquestbuilder.building import entry, file, sound
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.files.problems import BadInput
from undercroft.formats.opening import open_all, open_bytes
from undercroft.formats.printed import BOARD
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scenario.checks.reachability import Reachability

ONE = entry("{[[(A), ON_SHOW]]\nCaf\u00e9.}", B7="creature:orc")
BLOCK = "{[[(A), ON_SHOW]]%s}"


@pytest.mark.parametrize(
    "data",
    [
        json.dumps([["an-id"], ONE], indent=2).replace("\n", "\r\n").encode("utf-16"),
        json.dumps([ONE]).encode("utf-8-sig"),
        json.dumps(ONE).encode(),
        file({key.upper(): value for key, value in ONE.items()}),
        file(ONE).replace(b"%0A", b"%0D%0A").replace(b'"B7"', b'"b7"').replace(b"orc", b"Orc"),
        file(ONE).replace(b"%C3%A9", b"\xe9"),
        file(ONE).replace(b"%C3%A9", b"e%CC%81").replace(b"Orc", "\uff2f\uff52\uff43".encode()),
    ],
)
def test_an_ordinary_file_reads_like_a_clean_one(data):
    assert open_bytes(data, "a.json") == open_bytes(file(ONE), "a.hqb")


@pytest.mark.parametrize(
    ("given", "title"),
    [
        ("Caf%E9%20%BBgro%DF%AB", "Café »groß«"),
        ("Caf%u00E9%u2019s%20%uD83D%uDC80", "Café\u2019s \U0001f480"),
        ("Caf%c3%a9%20%e2%80%94%20100%25u00E9", "Café \u2014 100%u00E9"),
        ("Caf%C3%A9 is 50%effective, or 5%", "Café is 50%effective, or 5%"),
    ],
)
def test_escapes_of_either_sort_and_a_typed_percent_sign(given, title):
    assert open_bytes(file(ONE | {"title": given}), "a.hqb").scenario.name == title


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (file(), "holds no quest"),
        (file(ONE)[:-20], "cut short"),
        (file(ONE, 7), "quest 2: expected an object"),
        (file(*[ONE] * 51), "the limit is 50"),
        (b"[[]," + b"[" * 100_000, "nested too deeply"),
        (b"[[]," + b"9" * 5_000 + b"]", "too many digits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        open_all(data, "bad.hqb")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"title": "Mapless"}, "missing"),
        (ONE | {"map": {"B2": {"door": 7}}}, "expected text"),
        (ONE | {"map": {str(n): {} for n in range(2001)}}, "the limit is 2,000"),
        (entry("x" * 200_001), "the limit is 200,000"),
        (entry(BLOCK % "" * 301), "the limit is 300"),
        (entry(BLOCK % ("[[a]]" * 3000)), "the limit is 3,000"),
        (entry(BLOCK % ("[[ASK: So?]]" * 11)), "the limit is 10"),
        (entry(BLOCK % ("[[ADD_NPC(NEAR, ON_DEATH=" * 11)), "the limit is 10"),
        (entry("{[[(A)" + ", ON_SHOW" * 401 + "]]}"), "the limit is 400"),
        (entry("{[[(A)" + ", ON_SHOW" * 50 + "]]" + "[[SET(a,1)]]" * 50 + "}"), "2,000 actions"),
        (entry("{[[(A), ON_STEP(" + "B2," * 2000 + ")]]}"), "5,000 characters"),
        (
            entry("{[[(B), ON_STEP]]}" * 200, **{f"A{n}": "B" for n in range(1, 20)}),
            "3,800 squares",
        ),
        (entry(BLOCK % ("[[SELECT: So?]]" + "[[OPTION: a]]" * 21)), "the limit is 20"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_quest_names_its_cause_and_does_not_keep_the_others_out(bad, cause):
    first, second = open_all(file(ONE, bad), "two.hqb")
    (problem,) = second.problems
    assert (first.playable, second.playable) == (True, False)
    assert problem.where.startswith("quest 2, ") and cause in problem.message


def test_a_program_loads_a_quest_by_its_number(tmp_path):
    (path := tmp_path / "two.hqb").write_bytes(file(ONE, entry(title="The Attic")))
    assert undercroft.load(path).name == "The Cellar"
    assert undercroft.load(path, quest=2).name == "The Attic"
    for source, number in ((path, 3), (path, 0), ("heroquest/drowned-bell", 2)):
        with pytest.raises(BadInput, match=f"there is no quest {number}"):
            undercroft.load(source, quest=number)


@pytest.fixture
def real(samples):
    (path,) = (samples / "hquestbuilder").glob("*.hqb")
    return path.read_bytes()


def test_every_real_quest_keeps_its_monsters_and_can_be_won(real):
    for given, opened in zip(json.loads(real)[1:], open_all(real, "real"), strict=True):
        quest, _ = sound(opened)
        assert len(quest.monsters) == sum("creature" in each for each in given["map"].values())
        (start,) = quest.starts
        outlook = Reachability(quest, BOARD.mask(*start.squares))
        assert (
            outlook.can_win if quest.goals else outlook.grounds[0].reach & BOARD.mask(*quest.exit)
        )
        assert len(outlook.fired) == len(quest.triggers)


@pytest.mark.parametrize("number", [1, 3])
def test_the_bots_play_a_real_quest_to_its_end(real, number):
    quest = open_bytes(real, "real", quest=number).scenario
    game = Simulation(RULESET, quest, Setup({c.seat: "standard" for c in RULESET.chairs}), seed=0)
    assert game.play().reason in ("goal", "dead", "failed")
