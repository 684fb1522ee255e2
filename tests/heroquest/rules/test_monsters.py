"""The Dark Master's turn."""

import pytest

from tests.heroquest.position import caster, door, position
from undercroft.games.heroquest.actions import Attack, Cast, Move, Open, SearchTraps


def his_turn(drawing, at=None, **more):
    return position(drawing, at, turn="master", **more)


@pytest.mark.rule("HQ-MON-1")
def test_a_monster_moves_then_attacks_once_and_never_splits_its_move():
    game = his_turn("B..og").move((1, 0), by="orc")
    assert game.refusal(Move((2, 0), "orc")) == "HQ-MON-1"
    game.attack("barbarian", "KWW KK", by="orc")
    assert game.refusal(Move((2, 0), "orc")) == "HQ-MON-1"
    assert game.refusal(Attack("barbarian", "orc")) == "HQ-MON-1"
    assert game["barbarian"].body == 7


@pytest.mark.rule("HQ-MON-1", "HQ-FAQ-2")
def test_a_monster_may_attack_and_then_walk_away_unhindered():
    game = his_turn("Bo").attack("barbarian", "WWW", by="orc").move((9, 0), by="orc")
    assert (game.where("orc"), game.known.playing) == ((9, 0), "barbarian")
    assert position(".Bo").roll("11").move((0, 0))["barbarian"].body == 8


@pytest.mark.rule("HQ-MON-1")
def test_a_monster_attacks_or_casts_but_not_both():
    vex = caster("fear", "tempest")
    game = his_turn("BX", X=vex).cast("fear", "barbarian", by="Vex")
    assert game.refusal(Attack("barbarian", "Vex")) == "HQ-MON-1"
    assert game.refusal(Cast("tempest", "barbarian", "Vex")) == "HQ-TURN-6"
    game = his_turn("BX", X=vex).attack("barbarian", "WWWW", by="Vex")
    assert game.refusal(Cast("fear", "barbarian", "Vex")) == "HQ-TURN-6"


@pytest.mark.rule("HQ-MON-1")
def test_only_revealed_monsters_play_and_none_attacks_another():
    game = his_turn("Bog", monsters=[{"kind": "fimir", "at": (1, 1)}])
    assert list(game.known.waiting) == [game["orc"].id, game["goblin"].id]
    assert game.refusal(Attack("goblin", "orc")) == "HQ-MON-1"


@pytest.mark.rule("HQ-MON-2")
def test_what_monsters_never_do():
    game = his_turn("go.E .B..", (3, 1), doors=[door((4, 1), (5, 1))])
    assert game.refusal(SearchTraps()) == game.refusal(Open((4, 1), (5, 1))) == "HQ-MON-2"
    assert game.refusal(Attack("barbarian", "goblin")) == "HQ-MON-2"
    assert game.refusal(Move((5, 1), "orc")) == "HQ-MOVE-2"
    assert game.refusal(Move((3, 2), "orc", ((3, 2),))) == "HQ-MOVE-2"
    assert game.refusal(Move((3, 1), "orc")) == "HQ-MOVE-3"
    assert his_turn("oB.").refusal(Move((2, 0), "orc")) == "HQ-MOVE-2"


@pytest.mark.rule("HQ-MON-2")
@pytest.mark.parametrize("found", [False, True])
def test_monsters_spring_no_traps(found):
    game = his_turn("Bp^bo", found=found).move((1, 0), by="orc")
    traps = [*game.known.traps, *game.hidden.traps]
    assert (game.where("orc"), [trap.sprung for trap in traps]) == ((1, 0), [False] * 3)


@pytest.mark.rule("HQ-MON-3")
def test_a_monster_jumps_an_open_pit_with_no_roll_or_enters_it_unhurt():
    assert his_turn("B.Oo").move((1, 0), by="orc").where("orc") == (1, 0)
    game = his_turn("B.Oo").move((2, 0), by="orc")
    assert (game.where("orc"), game["orc"].body) == ((2, 0), 1)
    assert his_turn("B.gOo").refusal(Move((1, 0), "orc")) is not None
    assert his_turn("B.O...m").refusal(Move((1, 0), "mummy")) == "HQ-JUMP-1"


@pytest.mark.rule("HQ-MON-4")
def test_the_master_picks_the_order_and_finishes_each_in_turn():
    game = his_turn("oB.g.f").move((2, 0), by="goblin").attack("barbarian", "WWW", by="orc")
    assert game.refusal(Attack("barbarian", "goblin")) == "HQ-MON-4"
    assert game.refusal(Move((4, 0), "fimir")) is None


@pytest.mark.rule("HQ-MON-4")
def test_monsters_keep_to_revealed_squares_and_the_box_is_no_limit():
    game = his_turn("y.yB")
    assert game.refusal(Move((0, 1), "gargoyle")) == "HQ-MAP-3"
    assert len(game.known.waiting) == 2


@pytest.mark.rule("HQ-FAQ-2")
def test_monsters_pass_over_monsters():
    assert his_turn("B.go").move((1, 0), by="orc").where("orc") == (1, 0)
