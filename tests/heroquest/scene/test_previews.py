from fractions import Fraction

from tests.heroquest.position import BASE, door, position
from tests.heroquest.scene.pointing import SCREEN, labels, named, point, press, route, scene, viewer
from undercroft.core.screen.message import percent
from undercroft.core.screen.scene import Gesture, Preview
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.state import Pile

SLAY = [{"kind": "clear"}]


def lit(game, name):
    return {cell for shape in scene(game).shapes if shape.id == name for cell in shape.cells}


def test_before_the_roll_two_squares_are_sure_and_twelve_possible():
    game = position("B" + "." * 14 + "#", blocks=[(0, 1)])
    assert lit(game, "reach") == {(1, 0), (2, 0)}
    assert lit(game, "maybe") == {(x, 0) for x in range(3, 13)}
    assert point(game, 7, 0).odds == "58% to get there"
    game.roll("23")
    assert lit(game, "reach") == {(x, 0) for x in range(1, 6)} and not lit(game, "maybe")


def test_a_monster_is_walked_up_to_and_struck_with_the_odds_and_the_loss_shown_first():
    game = position("B....o").roll("34")
    preview = point(game, 5, 0)
    assert (preview.title, preview.odds) == ("Attack the Orc", "75% kill")
    assert "Gives up 3 squares of movement." in preview.lines and not preview.warnings
    assert route(preview) == [(1, 0), (2, 0), (3, 0), (4, 0)]
    press(game, preview.buttons[0], "", "KKK WW")
    assert game.is_dead("orc")


def test_a_short_roll_walks_as_far_as_it_goes_and_keeps_the_turn():
    game = position("B......o")
    press(game, point(game, 7, 0).buttons[0], "12", "")
    assert game.where("barbarian") == (3, 0) and not game.known.turn.acted
    assert game.known.round == 1


def test_a_crossbow_shoots_without_moving_and_a_blade_is_the_other_reading():
    game = position("B..o").equip("barbarian", "crossbow", "battle-axe")
    shot, axe, sword = point(game, 3, 0).buttons
    assert shot.command.order == do.Attack(game["orc"].id, weapon="crossbow")
    assert [b.command.order.then.weapon for b in (axe, sword)] == ["battle-axe", "broadsword"]


def test_he_strikes_from_a_pit_only_if_he_is_in_it_since_to_fall_in_ends_his_turn():
    game = position("DOo", blocks=[(0, 1)])
    assert not point(game, 2, 0).buttons
    assert game.roll("11").move((1, 0)).known.playing == "master"
    game.end()
    assert point(game, 2, 0).odds == "35% kill"  # HQ-EX-7: 25/72


def test_no_single_click_spends_a_spell_or_a_weapon_unasked():
    game = position("W.....o").roll("11").move((2, 0))
    preview = point(game, 6, 0)
    assert preview.buttons[0].caution and "Ball of Flame: 89% kill" in labels(preview)


def test_a_spell_is_cast_after_a_walk_to_where_its_target_can_be_seen():
    game = position("WBo ... ...", turn="wizard")
    tool = named(named(scene(game).prompt.buttons, "Spells").menu, "Fire of Wrath")
    assert tool.cells == ((12, 7),)
    press(game, point(game, 12, 7, tool=tool.tool).buttons[0], "11", "", "2")
    assert game.is_dead("orc")


def test_a_path_goes_round_a_known_trap_and_takes_waypoints():
    game = position("Bp. ... ...", found=True).roll("66")
    assert route(point(game, 12, 7)) == [(10, 8), (11, 8), (12, 8), (12, 7)]
    long = route(point(game, 12, 7, via=[(10, 9)]))
    assert len(long) == 6 and (10, 9) in long and (11, 7) not in long


def test_a_jump_is_offered_where_the_way_round_is_too_long():
    game = position("Bp. ... ..o", found=True).roll("11")
    jump = named(point(game, 12, 7).buttons, "Jump")
    assert "50% to clear" in jump.detail
    press(game, jump, "W")
    assert game.where("barbarian") == (12, 7)


def test_a_found_trap_is_disarmed_by_those_who_can_and_else_stepped_on_only_if_confirmed():
    stepping = point(position("BE.p", found=True), 3, 0)
    assert stepping.buttons[0].confirm and "Only the Dwarf" in stepping.lines[-1]
    game = position("BD.p", found=True)
    assert labels(point(game, 3, 0)) == ["Have the Dwarf disarm it", "Step on the pit trap"]
    disarming = point(game.turn("dwarf"), 3, 0)
    assert disarming.odds == "83% disarm"
    press(game, disarming.buttons[0], "11", "", "K")
    assert not game.known.traps


def test_a_door_is_meant_by_its_line_and_by_the_unseen_square_behind_it():
    game = position("B..", doors=[door((2, 0), (2, 1))])
    on_the_line = SCREEN.preview(game.view(), viewer(game), Gesture((2.5, 0.9)))
    assert on_the_line == point(game, 2, 1) and point(game, 2, 0).title == "Move here"
    assert point(game, 3, 1) == point(game, -1, 40) == Preview()
    press(game, on_the_line.buttons[0], "11", "", "")
    assert game.known.doors[0].is_open


def test_with_a_friend_in_the_only_place_he_moves_up_behind():
    game = position("B..Do", blocks=[(0, 1)])
    preview = point(game, 4, 0)
    assert preview.title == "Move closer" and route(preview) == [(1, 0), (2, 0)]


def test_what_cannot_be_done_says_why():
    game = position("Bo.#", blocks=[(0, 1)])
    assert point(game, 2, 0).refusal.rule == "HQ-MOVE-2"
    assert point(game, 3, 0).refusal.rule == "HQ-MAP-3"
    assert named(scene(game).prompt.buttons, "Search").menu[0].refusal.rule == "HQ-FIND-2"
    assert point(game.attack("orc", "WWW"), 1, 0).refusal.rule == "HQ-FIGHT-7"


def test_a_walk_through_rock_never_stops_in_it_unless_that_is_confirmed():
    game = position("E.%%.", blocks=[(0, 1)]).cast("pass-through-rock", "elf")
    assert "dies" in point(game, 2, 0).buttons[0].confirm
    press(game, point(game, 4, 0).buttons[0], "12", "")
    assert game.where("elf") == (1, 0)


def test_a_chest_is_searched_from_its_front():
    game = position("B.C ...", treasure=[{"at": (12, 7), "gold": 70}])
    press(game, point(game, 12, 7).buttons[0], "11", "", "")
    assert game["barbarian"].gold == 70


def test_a_prisoner_is_walked_up_to_and_freed():
    game = position("B..P")
    press(game, point(game, 3, 0).buttons[0], "11", "", "")
    assert not game.known.prisoners


def test_leaving_is_confirmed_only_while_the_goal_is_unmet():
    game = position("Bo", goals=SLAY)
    assert "lose the quest" in named(scene(game).menu, "Leave").confirm
    assert "Leave" not in labels(scene(game).prompt)
    game["barbarian"].body -= 1
    assert "Leave" in labels(scene(game).prompt)
    game.attack("orc", "KKK WW").roll("11").move((2, 0)).end()
    home = named(scene(game).prompt.buttons, "Go home")
    assert not home.confirm and point(game, 0, 0).buttons[0].command == home.command
    press(game, home, "11", "", "")
    assert SCREEN.verdict(game.view("barbarian"), game.known.outcome).title == "Victory"


def test_going_home_asks_first_if_treasure_lies_about():
    game = position("Bo", goals=SLAY).attack("orc", "KKK WW").roll("11").move((2, 0)).end()
    game.known.piles.append(Pile(id=9, at=5, gold=100))
    home = named(scene(game).prompt.buttons, "Go home")
    assert (home.primary, home.confirm) == (False, "Nobody has picked up 100 gold.")


def test_a_turn_begins_by_saying_what_there_is_to_do():
    assert scene(position("W.o")).prompt.text == "Choose a monster to attack, a spell, or a square."
    game = position("Bo", goals=SLAY).attack("orc", "KKK WW").end()
    assert scene(game).prompt.text.startswith("Only the way home is left.")
    game.known.goals[0].status = "open"
    game.known.rock = BASE.board.grid.box(0, 0, 26, 19) & ~game.known.floor
    assert scene(game).prompt.text == "No way on is in sight. Try searching for secret doors."


def test_only_a_certainty_reads_as_one():
    shown = [str(percent(Fraction(n, 1000))) for n in (0, 4, 5, 996, 1000)]
    assert shown == ["0%", "under 1%", "1%", "over 99%", "100%"]


def test_furniture_can_be_walked_on_only_once_it_is_pushed_aside():
    game = position("B.T ...")
    assert point(game, 12, 7).refusal.rule == "HQ-FAQ-1"
    game.known.furniture = 0
    assert route(point(game, 12, 7)) == [(11, 7), (12, 7)]
