"""Profiles, and the matrices that bring them."""

import pytest

from tests.advanced.base import FOLLOWERS, MONSTERS
from tests.advanced.position import MONSTERS as SYMBOLS
from tests.advanced.position import Script, position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.rules import encounters, followers

rule = pytest.mark.rule
FIGURES = ("ws", "bs", "s", "t", "sp", "br", "int", "w", "dice", "pv")
TRAITS = ("sentry", "fearsome", "long_reach", "two_handed", "bow", "spells")


@pytest.mark.parametrize(
    ("kind", "figures", "traits"),
    [
        pytest.param("warrior", "6 5 5 7 10 6 6 3 3 1", "", marks=rule("AHQ-MON-1")),
        pytest.param("sentry", "6 6 5 6 11 6 6 3 3 2", "sentry", marks=rule("AHQ-MON-2")),
        pytest.param("champion", "7 5 6 8 9 8 6 3 4 2", "", marks=rule("AHQ-MON-3")),
        pytest.param(
            "warlord", "8 5 7 8 9 9 7 4 6 6", "long_reach two_handed", marks=rule("AHQ-MON-4")
        ),
        pytest.param("warpweaver", "5 6 4 5 10 6 9 3 1 6", "spells", marks=rule("AHQ-MON-5")),
        pytest.param("assassin", "9 9 5 7 12 9 7 4 3 8", "", marks=rule("AHQ-MON-6")),
        pytest.param("goblin-archer", "5 5 4 5 6 5 5 2 1 .5", "bow", marks=rule("AHQ-MON-7")),
        pytest.param("zombie", "6 1 5 4 6 10 2 3 3 1", "fearsome", marks=rule("AHQ-MON-8")),
        pytest.param("statue", "9 1 5 8 6 12 1 8 5 8", "", marks=rule("AHQ-MON-9")),
        pytest.param(
            "undead-skaven", "6 1 6 12 6 12 1 1 6 4", "fearsome", marks=rule("AHQ-MON-10")
        ),
        pytest.param("witch", "7 1 4 4 6 8 9 2 1 2", "", marks=rule("AHQ-MON-11")),
        pytest.param("maiden", "1 1 3 3 6 5 6 2 0", "", marks=rule("AHQ-MON-12")),
    ],
)
def test_profiles(kind, figures, traits):
    profile, figures = (MONSTERS | FOLLOWERS)[kind], list(map(float, figures.split()))
    assert [getattr(profile, name) for name in FIGURES[: len(figures)]] == figures
    assert [
        trait
        for trait in TRAITS
        if trait.replace("_", "-") in profile.traits or getattr(profile, trait, None)
    ] == traits.split()


@rule("AHQ-MON-7")
def test_a_goblin_has_a_short_bow():
    game = position("H" + "." * 24 + "g", master=True).end()
    assert game.refusal(do.Shoot("g", "H")) == "AHQ-EQ-6"
    assert game.put("g", (24, 0)).do(do.Shoot("g", "H"), "9 9,1,1")["H"].wounds == 3


@rule("AHQ-MON-12")
def test_the_maiden_is_led_and_does_not_fight():
    game = position("H...w")
    followers.enlist(game.known, game.last, "maiden", game["H"].seat, "AHQ-HAZ-2")
    game.known.party[-1].at = game["H"].at + 1
    game.check().move("maiden", (3, 0))
    assert game.refusal(do.Attack("maiden", "w")) == "AHQ-MON-12"


@pytest.mark.parametrize(
    ("matrix", "groups"),
    [
        pytest.param(
            "wanderers",
            "2w,2w,1s,1s,3w,3w,1w 1c,1w 1c,4w,2w 1c,3w 1s,4w 1c",
            marks=rule("AHQ-MON-13"),
        ),
        pytest.param(
            "lair",
            "4w,2w 1c,5w,3w 1s,6w,4w 1c,2w 2c,1L,6w 1c,6w 1c,2w 1L,4w 1s 2c",
            marks=rule("AHQ-MON-14"),
        ),
        pytest.param(
            "quest-room",
            "2c 1L,6w 2c,8w 1c,4w 1s 1L,3c 1L,8w 2c,2w 2c 1L,6w 1s 1L,"
            "4w 2c 1L,8w 3c,4c 1L,12w 1s 1c",
            marks=rule("AHQ-MON-15"),
        ),
    ],
)
def test_matrices(matrix, groups):
    state = position("H.").state
    for face, group in zip(range(1, 13), groups.split(","), strict=True):
        kinds = [SYMBOLS[each[-1]] for each in group.split() for _ in range(int(each[:-1]))]
        assert [m.kind for m in encounters.roll_monsters(state, Script(face), matrix)] == kinds


@rule("AHQ-MON-16")
@pytest.mark.parametrize(("monster", "gold"), [("w", 10), ("c", 20), ("g", 5), ("u", 0)])
def test_ten_crowns_for_each_point(monster, gold):
    game = position("H" + monster).hurt(monster, 1).attack("H", monster, "9 12,1,1,1 1")
    assert game["H"].gold == gold


@rule("AHQ-MON-17")
def test_monsters_ignore_traps():
    game = (
        position("H.O.w", master=True).add("trap", (3, 0), trap="mantrap").end().move("w", (1, 0))
    )
    assert game["w"].wounds == 3
    assert not game.told(ev.Trapped)
    game = position(".H.w").add("trap", (0, 0), trap="gas").do(do.Disarm("H", "trap"), "2 1")
    assert [roll.who.id for roll in game.told(ev.Tested) if roll.purpose == "gas"] == ["hero-1"]
