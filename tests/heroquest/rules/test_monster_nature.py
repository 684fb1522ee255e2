"""Monsters that strike, stand and move unlike the printed ones."""

import pytest

from tests.heroquest.position import door, position, square, squares
from tests.heroquest.rules.test_abilities import pack
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import movement
from undercroft.games.heroquest.state import MASTER

STRIKE = do.Attack("barbarian", "X")


def odd(drawing, at=None, turn="master", more=None, **keys):
    """X is an orc with these keys."""
    monster = {"kind": "orc", "name": "X", **keys}
    return position(drawing, at, turn=turn, version=2, X=monster, **more or {})


def reach(game):
    return squares(movement.walker(game.known, game["X"]).reach())


def spots(game):
    return squares(game["X"].squares)


@pytest.mark.rule("HQ-X-11")
def test_a_shooter_attacks_any_hero_that_it_sees():
    game = odd("X...BD", traits=["shoots"])
    assert game.refusal(do.Attack("dwarf", "X")) == "HQ-X-11"
    game.attack("barbarian", "KKW WK", by="X")
    assert game["barbarian"].body == 7 and game.told(ev.Attacked)[0].shot


@pytest.mark.rule("HQ-X-11")
def test_a_shooter_may_also_strike_a_neighbour():
    assert (
        not odd("XB", traits=["shoots"])
        .attack("barbarian", "WWW", by="X")
        .told(ev.Attacked)[0]
        .shot
    )


@pytest.mark.rule("HQ-X-11")
def test_a_monster_may_strike_diagonally_but_not_through_a_wall():
    assert odd("X. .B").refusal(STRIKE) == "HQ-MON-2"
    odd("X. .B", traits=["strikes-diagonally"]).attack("barbarian", "WWW", by="X")
    game = odd("X. .B", traits=["strikes-diagonally"])
    game["barbarian"].at = square((11, 6))
    assert game.refusal(STRIKE) == "HQ-X-11"


@pytest.mark.rule("HQ-X-11")
def test_several_attacks_are_rolled_one_by_one_and_may_go_to_several_heroes():
    game = odd("BXD", attacks=2).attack("barbarian", "KWW KK", by="X")
    game.attack("dwarf", "KKW KK", by="X")
    assert (game["barbarian"].body, game["dwarf"].body) == (7, 5)
    assert game.refusal(STRIKE) == "HQ-MON-1"


@pytest.mark.rule("HQ-X-11")
def test_several_attacks_follow_a_move_but_no_move_comes_between_them():
    game = odd("X.B", attacks=2).move((1, 0), by="X")
    game.attack("barbarian", "WWW", by="X").attack("barbarian", "WWW", by="X")
    assert game.known.playing == "barbarian"
    game = odd("X.D B..", attacks=2).attack("barbarian", "WWW", by="X")
    assert game.move((11, 7), by="X").known.playing != MASTER


@pytest.mark.rule("HQ-X-12")
def test_a_large_monster_fills_the_square_behind_it():
    assert spots(odd("... .X. ..B", large=True, facing="east")) == {(11, 8), (10, 8)}
    assert spots(odd("oX. ..B", large=True)) == {(11, 7), (12, 7)}


@pytest.mark.rule("HQ-X-12")
def test_it_goes_head_first_round_corners_and_may_turn_about():
    game = odd(".X. ... ..B", large=True, facing="east")
    assert spots(game.do(do.Move((12, 8), "X", ((12, 7), (12, 8))))) == {(12, 7), (12, 8)}
    game.turn(MASTER).move((12, 7), by="X")
    assert (game.where("X"), spots(game)) == ((12, 7), {(12, 7), (12, 8)})


@pytest.mark.rule("HQ-X-12")
def test_it_needs_two_free_squares_to_stop_and_keeps_out_of_pits():
    game = odd("#.Xo..OB", large=True, facing="east", move=3)
    assert reach(game) == {(1, 0), (5, 0)}
    assert game.refusal(do.Move((4, 0), "X", ((3, 0), (4, 0)))) == "HQ-X-12"
    assert (6, 0) not in reach(odd("#.X...OB", large=True, facing="east"))


@pytest.mark.rule("HQ-X-12")
def test_it_may_stand_in_a_doorway_but_not_across_a_wall():
    doors = {"doors": [door((10, 7), (10, 6), open=True)]}
    game = odd("X. .B", large=True, facing="west", more=doors).move((10, 6), by="X")
    assert spots(game) == {(10, 6), (10, 7)}


@pytest.mark.rule("HQ-X-12")
def test_either_half_strikes_and_is_struck():
    game = odd("B.X", turn="", large=True, facing="east", body=3).attack("X", "KWW WW")
    game.turn(MASTER).attack("barbarian", "WWW", by="X")
    assert game["X"].body == 2


@pytest.mark.rule("HQ-X-12")
def test_either_half_bars_the_way_blocks_sight_and_is_seen():
    game = odd(".X. W.o", turn="", large=True, facing="north", body=3)
    assert game.refusal(do.Cast("sleep", "orc 2")) == "HQ-CAST-1"
    assert game.roll("66").refusal(do.Move((11, 8))) == "HQ-MOVE-3"
    game = odd("Wg. ..X", turn="", large=True, facing="east", body=3)
    assert game.refusal(do.Cast("sleep", "X")) is None


@pytest.mark.rule("HQ-X-12")
def test_what_takes_in_both_halves_touches_it_once():
    text = '[heroes.b]\nreplaces = "barbarian"\nlike = "barbarian"\n[heroes.b.abilities.it]\n'
    text += 'target = { side = "foe", within = "line" }\neffects = [{ do = "damage", amount = 1 }]'
    for drawing, facing in (("B.X", "east"), ("..X B..", "north")):
        game = odd(drawing, turn="", more=pack(text), large=True, facing=facing, body=3)
        game.cast("barbarian/it", "X")
        assert game["X"].body == 2


@pytest.mark.rule("HQ-X-12")
def test_to_see_one_half_is_to_see_it_all():
    large = {"kind": "orc", "at": (0, 1), "large": True, "facing": "south"}
    game = position(".B", (4, 0), version=2, monsters=[large])
    assert squares(game["orc"].squares) == {(0, 0), (0, 1)}


@pytest.mark.rule("HQ-X-12")
def test_it_is_whole_again_wherever_it_is_put():
    game = odd(".X... ....B", large=True, facing="east")
    game["X"].at = square((13, 7))
    assert len(spots(game.end())) == 2 and (10, 7) not in spots(game)


@pytest.mark.rule("HQ-X-13")
def test_a_monster_may_pass_heroes_but_not_stop_on_one():
    assert reach(odd("#XB.", move=2)) == set()
    assert reach(odd("#XB.", move=2, traits=["passes-heroes"])) == {(3, 0)}


@pytest.mark.rule("HQ-X-13")
def test_a_monster_may_pass_walls_and_furniture_but_only_to_floor_that_has_been_seen():
    assert (12, 7) in reach(game := odd("XT. B..", move=2, traits=["passes-walls"]))
    assert not {(11, 7), (10, 6)} & reach(game)
    game = odd("X.. ..B", move=1, traits=["passes-walls"], turn="")
    game.known.floor |= 1 << square((10, 6))
    assert game.turn(MASTER).move((10, 6), by="X").where("X") == (10, 6)


def when(event, *effects, **keys):
    return {"triggers": [{"when": event, "effects": list(effects), **keys}]}


LEVER = when("step", {"do": "set", "flag": "lever"}, at=[(0, 0)])


@pytest.mark.rule("HQ-X-14")
def test_a_dormant_monster_does_nothing_and_forbids_no_search_until_its_time():
    game = odd(".B.X", turn="", more=LEVER, dormant_until=[{"flag": "lever"}])
    assert game.refusal(do.SearchTraps()) is None
    assert game.end().known.playing == "barbarian"
    assert game.roll("11").move((0, 0)).told(ev.Woke)
    assert game.refusal(do.SearchTraps()) == "HQ-FIND-2"
    assert game.end().known.playing == MASTER


@pytest.mark.rule("HQ-X-14")
def test_it_wakes_when_a_hero_comes_near_or_attacks_it():
    near = [{"tally": "distance", "below": 3}]
    game = odd("B....X", turn="", dormant_until=near).roll("66")
    assert not game.move((2, 0)).told(ev.Woke) and game.move((3, 0)).told(ev.Woke)
    assert odd("BX", turn="", dormant_until=[{"flag": "x"}]).attack("X", "WWW").told(ev.Woke)


@pytest.mark.rule("HQ-X-14")
def test_a_monster_cannot_be_harmed_until_its_time():
    game = odd(".WX", turn="", more=LEVER, unharmed_until=[{"flag": "lever"}])
    assert game.attack("X", "K WW").told(ev.Unharmed) and game["X"].body == 1
    assert game.roll("11").move((0, 0)).told(ev.Exposed)
    assert game.turn("wizard").cast("ball-of-flame", "X", "11").is_dead("X")


@pytest.mark.rule("HQ-X-14")
def test_the_heroes_are_not_told_what_it_waits_for():
    def known(flag):
        waits = [{"flag": flag}]
        return odd("B.X", turn="", dormant_until=waits, unharmed_until=waits, becomes=flag).known

    assert known("goblin") == known("mummy")


@pytest.mark.rule("HQ-X-17")
def test_a_bound_monster_never_leaves_its_room():
    doors = {"doors": [door((10, 7), (10, 6), open=True)]}
    assert (10, 6) in reach(odd("X. .B", more=doors))
    game = odd("X. .B", more=doors, traits=["bound"])
    assert (12, 7) in reach(game) and (10, 6) not in reach(game)
    assert game.refusal(do.Move((10, 6), "X")) == "HQ-X-17"


@pytest.mark.rule("HQ-X-11", "HQ-X-12")
def test_a_pack_and_a_breed_have_the_same_keys():
    text = '[monsters.beast]\nlarge = true\nattacks = 2\ntraits = ["shoots"]\nbecomes = "orc"'
    keys = {"large": True, "attacks": 2, "traits": ["shoots"], "becomes": "orc"}
    breeds = {"breeds": [{"id": "beast", "kind": "orc", **keys}]}
    for kind, more in (("p:beast", pack(text)), ("beast", breeds)):
        game = odd("X..B", more=more, kind=kind)
        it = game["X"]
        assert (len(it.ends), it.attacks, it.has("shoots")) == (2, 2, True)
        assert game.hidden.secrets[it.id].becomes == "orc"
