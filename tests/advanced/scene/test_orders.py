import pytest

from tests.advanced.dungeon.springing import SPOTTED, barred_door, in_chest
from tests.advanced.position import QUIET, position, square
from tests.advanced.scene.pointing import chore, labels, point, press, scene, view, viewer
from tests.advanced.scene.wanderer import Wanderer
from tests.english import english
from tests.wandering import leaves
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.scene import town

LIFT, HACK = "Lift the portcullis", "Hack through the portcullis"


def passage(first, second, length, end=("", "")):
    return f"{first.ljust(length, '.')}{end[0]} {second.ljust(length, '.')}{end[1]}"


def test_one_click_marches_the_party_and_leaves_no_order_behind():
    game = position(passage("EH", "WD", 22))
    began = game.known.turn
    preview = point(game, 20, 0)
    assert labels(preview) == ["Move the party here", "Move only Aldric Thorne"]
    assert press(game, preview.buttons[0]) == []
    assert game.where("H") == (20, 0)
    assert all(game.where(name)[0] >= 17 for name in "DEW")
    assert game.known.turn == began + 2
    assert scene(game).prompt.title == "Exploring · Aldric Thorne"


def test_the_party_closes_up_and_the_door_is_opened_in_the_same_turn():
    game = position(passage("EH", "WD", 11, "+|"))
    began, door = game.known.turn, game.door((10, 0))
    press(game, point(game, 10, 0, shift=0.45).buttons[0])
    assert door.is_open and game.where("H") == (10, 0)
    assert all(game.where(name)[0] >= 7 for name in "DEW")
    assert game.known.turn == began + 1


@pytest.mark.parametrize("crowd", ["..H.S.| W.MD.E+", ".HM.SD| E...W.+", "...W.S| HMED..+"])
def test_another_opens_the_door_when_a_crowd_leaves_the_first_no_lane(crowd):
    game = position(crowd)
    began, door = game.known.turn, game.door((5, 1))
    press(game, point(game, 5, 1, shift=0.45).buttons[0])
    assert door.is_open and game.known.turn <= began + 4


def test_no_lone_walk_is_offered_past_friends_who_fill_the_passage():
    assert labels(point(position(passage("H.D", "..E", 22)), 20, 0)) == ["Move the party here"]


def test_those_in_front_leave_a_lane_for_the_first_in_the_order():
    game = position(passage("H.E", "D.W", 6, "+|"))
    press(game, point(game, 5, 0, shift=0.45).buttons[0])
    assert game.door((5, 0)).is_open and game.where("H") == (5, 0)


def test_back_to_town_packs_everybody_onto_the_stairs():
    game = position("<......HE..M .......DW..S")
    press(game, next(b for b in scene(game).prompt.buttons if b.label == "Back to town"))
    assert game.known.phase == "town" and len(game.known.heroes) == 4


def test_a_march_asks_first_if_anybody_must_leap():
    game = position("D.O.H....")
    assert "a pit, to be leapt" in point(game, 8, 0).buttons[0].confirm


def test_a_trap_is_given_to_the_dwarf_who_walks_up_and_disarms_it_next_turn():
    game = position("H...... D...... .......").add("trap", (5, 1), trap="mantrap")
    preview = point(game, 5, 1)
    assert (preview.title, preview.odds) == ("Disarm the mantrap: Borga Flintmane", "75% to disarm")
    press(game, preview.buttons[0])
    assert not game.features("trap") and game.where("H") == (0, 0)


def test_a_model_finishes_unasked_only_with_nothing_left_to_decide():
    game = position("H..L .... ...D")
    assert chore(game) is None
    game.do(do.Move("hero-1", game["L"].at - 1))
    assert chore(game) is None
    game.attack("H", "warlord", "3")
    assert chore(game) == do.EndTurn("hero-1")


def test_one_click_equips_a_rolled_party_and_sets_out():
    player = Wanderer(1, answers={"party": "rolled"})
    assert player.scene.prompt.covers_board
    player.press("Set out")
    heroes = player.known.heroes
    assert player.known.expedition == 1 and all(hero.wielding for hero in heroes)
    assert [hero.calling for hero in heroes].count("wizard") == 1


def button(game, label):
    return next(each for each in scene(game).prompt.buttons if each.label == label)


def test_a_barred_door_is_explored_last_and_never_hacked_at_unasked():
    game = barred_door()
    assert scene(game).prompt.text.startswith("A portcullis is down.")
    onward = button(game, "Explore onward")
    assert not onward.command and [way.label for way in onward.menu] == [HACK]
    game = barred_door(((0, 4), "west"))
    assert button(game, "Explore onward").command.order.then.door == game.door((0, 4)).id


def test_the_party_is_warned_of_a_roaming_fireball():
    game = position("H.... ..... .....").add("fireball", (3, 1))
    assert scene(game).prompt.text.startswith("A fireball is loose")


def test_flee_runs_for_the_stairs_however_far_and_then_takes_them():
    game = position(passage("<", "", 60, ("H..w", "..D.")))
    began = game.where("H")[0]
    press(game, button(game, "Flee"))
    assert game.where("H")[0] < began - 6
    game = position("<H...w .D....")
    press(game, button(game, "Flee"))
    assert game.known.phase == "town"


def test_a_suggested_wizard_marches_last():
    player = Wanderer(1, answers={"party": "rolled"})
    player.known.party[0].stats["int"] = 99
    player.press("Set out")
    assert [hero.id for hero in player.known.party][-1] == "hero-1"
    assert player.known.party[-1].calling == "wizard"


def test_flee_goes_as_far_as_it_can_when_friends_block_the_way():
    game = position("<...D....H..w ....E........")
    game["D"].go.done = game["E"].go.done = True
    press(game, button(game, "Flee"))
    assert game.where("H")[0] == 5


def test_one_press_of_flee_takes_the_whole_party_up_the_stairs_in_that_turn():
    game = position("<...H.D..w ....E.W...")
    began = game.known.turn
    assert press(game, button(game, "Flee")) == []
    assert (game.known.phase, game.known.turn, len(game.known.heroes)) == ("town", began, 4)


def test_an_escape_that_would_lose_a_hero_is_asked_about_first():
    game = position("H.D|..E.w ...|..... ...+.....")
    game["E"].wounds, game.known.fight.unseen = 0, 1
    assert "loses Sylvarin Dusk for good" in button(game, "End phase").confirm
    game["E"].life = "dead"
    assert "loses the body of Sylvarin Dusk" in button(game, "End phase").confirm
    game.known.fight.unseen = 0
    assert not button(game, "End phase").confirm


def barred(drawing):
    """A portcullis is down across the passage, after its sixth square."""
    game, sides = position(drawing), tuple((square((5, y)), square((6, y))) for y in (0, 1))
    squares = tuple(each for side in sides for each in side)
    game.known.dungeon.add(Feature(kind="portcullis", at=squares[0], squares=squares, sides=sides))
    return game


@pytest.mark.parametrize(
    "drawing", [".D..E......... ...WH.........", "...E.DH....... ....W........."]
)
def test_a_party_lifts_a_portcullis_by_turns_until_all_are_through(drawing):
    game = barred(drawing)
    for hero in game.known.party:
        hero.stats["s"] = 7
    (going, _) = point(game, 12, 1).buttons
    assert not going.command and [way.label for way in going.menu] == [LIFT, HACK]
    assert press(game, going.menu[0]) == []
    assert all(game.where(name)[0] >= 9 for name in "HDEW") and game.features("portcullis")


def test_a_pair_is_told_that_it_is_too_few_to_lift():
    hack, lift = point(barred("....H......... ....D........."), 12, 1).buttons[0].menu
    assert hack.label == HACK and "too few" in lift.refusal.reason


def test_a_trap_in_the_way_is_the_likeliest_button_and_goes_to_the_dwarf():
    game = position(passage("H", "D", 8, "+|")).add("trap", (4, 0), trap="mantrap")
    game.add("trap", (4, 1), trap="mantrap")
    last = scene(game).prompt.buttons[-1]
    assert last.primary and last.detail.startswith("Disarm the mantrap: Borga Flintmane")


def test_heroes_whose_callings_were_chosen_by_hand_are_still_equipped_as_suggested():
    player = Wanderer(1, answers={"party": "rolled"})
    for calling in ("Warrior", "Warrior", "Warrior", "Wizard"):
        player.press(calling)
    player.press("Equip as suggested")
    assert all(hero.wielding and not hero.free_components for hero in player.known.heroes)
    assert len({sheet.art for sheet in player.scene.sheets}) == 4


def test_the_party_pools_its_gold_for_a_new_leg():
    game = position("<.HD ..EW")
    press(game, button(game, "Back to town"))
    game.afflict("E", "lost-leg")
    for hero, gold in zip(game.known.party, (20, 200, 150, 250), strict=True):
        hero.gold = gold
    for label in ("Pool the gold", "A new leg for Sylvarin Dusk"):
        (card,) = (b for b in leaves(scene(game).prompt.buttons) if b.label.startswith(label))
        press(game, card)
    assert not game["E"].lastings
    assert [hero.gold for hero in game.known.party] == [20, 0, 0, 100]


@pytest.mark.parametrize("status", ["dead", "gone"])
def test_replacing_a_hero_is_confirmed_only_if_raising_is_still_possible(status):
    game = position("<.HD ..EW")
    press(game, button(game, "Back to town"))
    everyone, game["E"].life = viewer(game), status
    cards = leaves(english(town.prompt(view(game), everyone)).buttons)
    (card,) = (each for each in cards if each.label == "Replace Sylvarin Dusk")
    assert card.command and bool(card.confirm) == (status == "dead")


def test_a_trapped_chest_has_one_button_to_disarm_it_and_the_bar_says_why():
    prompt = scene(in_chest(position("HC"), "spike", spot=SPOTTED, then=QUIET)).prompt
    assert [label for label in labels(prompt) if "Disarm" in label] == ["Disarm chest"]
    assert prompt.text.startswith("The chest is trapped.") and "to disarm" in prompt.text
