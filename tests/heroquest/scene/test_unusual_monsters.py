"""Monsters with powers on the screen, and on a real table."""

import pytest

from tests.english import InEnglish
from tests.heroquest.position import GAME, Script
from tests.heroquest.rules.test_monster_nature import odd
from tests.heroquest.rules.test_monster_powers import able
from undercroft.core.engine.table import Stakes
from undercroft.core.match import corrections as fix
from undercroft.core.match.real_dice import DiceWanted
from undercroft.core.screen.scene import Gesture, Token, Viewer
from undercroft.games.heroquest import adjustments
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import EndTurn
from undercroft.games.heroquest.dice import COMBAT_DIE
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.server.play import miniatures


def screen(game):
    return InEnglish(RULESET.for_scenario(game.quest).screen)


def viewer(game, seat=None):
    seat = seat or GAME.to_act(game.state)[0]
    return Viewer(seat, (seat,))


def scene(game, seat=None):
    return screen(game).scene(game.view(seat), viewer(game, seat))


def point(game, x, y, seat=None):
    return screen(game).preview(game.view(seat), viewer(game, seat), Gesture((x + 0.5, y + 0.5)))


def errand(game, before, kind):
    line = screen(game).words(game.told(kind)[0])
    return [step.where for step in miniatures.errand(before, scene(game, "barbarian"), line).steps]


@pytest.mark.rule("HQ-X-12")
def test_a_large_monster_is_drawn_on_two_squares_and_pointed_at_on_either():
    game = odd("B.X", turn="", large=True, facing="east")
    (token,) = (it for it in scene(game).shapes if isinstance(it, Token) and not it.friendly)
    assert (token.centre, token.tail) == ((2.5, 0.5), (-1, 0))
    assert point(game, 1, 0) == point(game, 2, 0) and point(game, 1, 0).title == "Attack X"


@pytest.mark.rule("HQ-X-12")
def test_the_errand_says_where_its_other_half_goes():
    game = odd(".X..B", large=True, facing="east")
    before = scene(game, "barbarian")
    (where,) = errand(game.move((3, 0), by="X"), before, ev.Moved)
    assert str(where) == "2 east, with its other half on the square to the west"


@pytest.mark.rule("HQ-X-12")
def test_the_host_may_move_it_or_turn_it_about():
    game = odd(".X...B", turn="", large=True, facing="east")
    for at, tail in ((0, 1), (3, 2)):
        move = fix.MoveFigure(game["X"].id, (at + 0.5, 0.5))
        assert RULESET.corrector.refusal(game.view(), move) is None
        RULESET.corrector.apply(game.state, move, game.last)
        assert game["X"].ends == (at, tail)


@pytest.mark.rule("HQ-PACK-8")
def test_a_pushed_hero_is_walked_on_the_real_table():
    game = able("XB..", "wounds", {"do": "push", "squares": 2})
    before = scene(game, "barbarian")
    assert list(
        map(str, errand(game.attack("barbarian", "KWW KK", by="X"), before, ev.Shoved))
    ) == ["2 east"]


@pytest.mark.rule("HQ-X-11")
def test_a_person_as_master_shoots_from_where_it_stands_or_after_a_step():
    assert point(odd("X...B", traits=["shoots"]), 4, 0).buttons[0].command.order.target
    assert point(odd("X#...B ......", traits=["shoots"]), 15, 7).buttons[0].command.order.path


@pytest.mark.rule("HQ-X-14")
def test_only_the_master_reads_what_it_waits_for():
    game = odd("BX", turn="", unharmed_until=[{"flag": "lever"}])
    seen = point(game, 1, 0)
    assert seen.odds == "It cannot be harmed yet" and "lever" not in str((seen, scene(game)))
    assert "cannot be harmed until the flag lever is set" in str(point(game, 1, 0, "master").lines)


@pytest.mark.rule("HQ-HOST-1")
def test_the_host_may_wake_it_make_it_drop_its_booty_and_change_its_side():
    game = odd("B.X", turn="", dormant_until=[{"flag": "x"}])
    game["X"].stolen_gold = 20
    for label in ("End: Dormant", "Drops what it stole", "Changes sides"):
        assert game.known.monsters
        offered = adjustments.open_to(game.known, game["X"])
        key = next(it.choice.key for it in offered if str(it.choice.label) == label)
        RULESET.corrector.apply(game.state, fix.Adjust(game["X"].id, key), game.last)
    assert not game["X"].has("dormant") and [pile.gold for pile in game.known.piles] == [20]
    assert [hero.name for hero in game.known.party] == ["Barbarian", "X"]


@pytest.mark.rule("HQ-X-15")
def test_real_dice_are_told_that_poison_is_rolled_for():
    game, stakes = odd("XB", more={"packs": ["ebb"]}).put_under("barbarian", "ebb:parched"), []
    table = Script("K 11")
    table.announce = lambda *given: stakes.append(Stakes(*given))
    GAME.apply(game.state, "master", EndTurn(), table)
    wanted = DiceWanted("barbarian", "", COMBAT_DIE, 1, "barbarian", "test", stakes[0])
    call = RULESET.real_dice.call(game.view(), wanted)
    assert str(call.title) == "The Barbarian rolls against harm (Parched): roll 1 combat die"
    assert str(call.text) == "Each skull costs a Body Point." and game["barbarian"].body == 7
