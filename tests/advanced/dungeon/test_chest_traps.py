"""Traps whose place is a chest, and not the victim's own square."""

import pytest

from tests.advanced.dungeon.springing import SPOTTED, in_chest
from tests.advanced.position import QUIET, position, xy
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev

rule = pytest.mark.rule


@rule("AHQ-SPOT-4", "AHQ-SPOT-5")
def test_a_trap_that_a_failed_disarming_sets_off_is_gone_from_its_chest():
    game = in_chest(position("HC"), "crossfire", spot=SPOTTED, then=QUIET)
    game.do(do.Disarm("H", "chest"), "5 1 9,1,1").next_turn()
    assert game["H"].wounds == 3
    assert game.refusal(do.Disarm("H", "chest")) == "AHQ-SPOT-4"
    assert game.do(do.OpenChest("H", "chest"), f"5 {QUIET}")["H"].gold == 50


@rule("AHQ-TRAP-4")
@pytest.mark.parametrize("is_bungled", [False, True])
def test_a_fireball_from_a_chest_is_centred_on_the_chest(is_bungled):
    game, burns = position("..... ..... DHCE. ..... ....."), "9 1x4 9 1x4"
    if is_bungled:
        in_chest(game, "fireball", spot=SPOTTED, then=QUIET).do(
            do.Disarm("H", "chest"), f"2 {burns}"
        )
    else:
        in_chest(game, "fireball", burns)
    covered = {xy(square) for square in game.told(ev.Trapped)[-1].squares}
    assert covered == {(x, y) for x in (1, 2, 3) for y in (1, 2, 3)}
    assert [game[name].wounds < game[name].stats["w"] for name in "DHE"] == [False, True, True]
