"""How the standard heroes explore, meet each kind of goal, and go home."""

import msgspec
import pytest

from tests.heroquest.bots.hero_turn import decide, doers, kinds, rounds, turn
from tests.heroquest.position import begin, door, position, quest, square
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.campaign import VERSION, Kit, Party
from undercroft.games.heroquest.entries import ItemRef

EXPLORE = [{"kind": "explore"}]
RELIC = {"goals": [{"kind": "fetch", "target": "relic"}], "things": [{"id": "relic", "name": "it"}]}


def passage(drawing, **more):
    """The top corridor, shut at both ends."""
    return position(f"{drawing}#", blocks=[(0, 1)], **more)


def reach(x):
    return [{"kind": "reach", "at": (x, 0)}]


def ending(game, count=30):
    rounds(game, count)
    return game.known.outcome and game.known.outcome.reason


def test_the_strongest_opens_a_door_with_his_action_in_hand():
    game = passage("BDEW....", doors=[door((6, 0), (6, 1))], goals=EXPLORE, turn="wizard")
    assert not doers(rounds(game, 2), do.Open)
    assert rounds(game, 1)[0] == ("barbarian", do.Open(6, 32))


def test_a_door_stays_shut_once_the_action_is_spent():
    game = passage("..B.", doors=[door((2, 0), (2, 1))], goals=EXPLORE).do(do.SearchTraps())
    assert do.Open not in kinds(turn(game))
    assert kinds(turn(game))[0] is do.Open


def test_he_waits_at_a_door_for_a_straggler_but_not_for_ever():
    game = passage("D" + "." * 14 + "B", doors=[door((15, 0), (15, 1))], goals=EXPLORE)
    assert not doers(rounds(game, 2, idle=["dwarf"]), do.Open)
    assert doers(rounds(game, 3, idle=["dwarf"]), do.Open) == ["barbarian"]


def test_a_follower_does_not_stand_in_the_doorway():
    game = passage("B..W...", doors=[door((3, 0), (3, 1))], goals=EXPLORE, turn="wizard")
    turn(game)
    assert game.where("wizard") != (3, 0)


def test_he_searches_for_traps_before_walking_on():
    game = passage("B..^...", goals=reach(6))
    assert kinds(turn(game))[0] is do.SearchTraps
    assert game["barbarian"].body == 8 and game.known.goals[0].status == "met"


def test_he_walks_round_a_known_trap():
    game = position("Bp. ...", found=True, goals=[{"kind": "reach", "at": (12, 7)}])
    moves = [action for action in turn(game) if isinstance(action, do.Move)]
    assert square((12, 7)) == moves[0].to and square((11, 7)) not in moves[0].path


def test_the_party_lets_the_dwarf_disarm_a_trap_in_its_way():
    game = passage("DB...b...", found=True, goals=reach(8))
    done = rounds(game, 1)
    assert doers(done, do.Disarm) == ["dwarf"]
    assert game.where("barbarian") < (4, 0)
    assert ending(game) == "goal"


@pytest.mark.parametrize("drawing", ["BDEW.O....", "BDEW.OO...", "BDEWO.O.O.", "BDEW.....O"])
def test_pits_do_not_jam_a_corridor(drawing):
    assert ending(passage(drawing, goals=reach(9))) == "goal"


def test_a_chest_is_checked_then_disarmed_then_searched_then_emptied():
    traps = [{"kind": "furniture", "at": (14, 7)}]
    treasure = [{"at": (14, 7), "items": ["relic"]}]
    game = position("BD..C .....", traps=traps, treasure=treasure, **RELIC)
    steps = (do.SearchTraps, do.Disarm, do.SearchTreasure, do.PickUp)
    assert tuple(k for k in kinds(a for _, a in rounds(game, 9)) if k in steps) == steps
    assert game.known.outcome.reason == "goal"


def test_a_trapped_chest_that_nobody_can_disarm_is_opened_only_for_the_goal():
    chest = {"traps": [{"kind": "furniture", "at": (14, 7)}]}
    assert not doers(rounds(position("B...C .....", found=True, **chest), 5), do.SearchTreasure)
    game = position("B...C .....", treasure=[{"at": (14, 7), "items": ["relic"]}], **chest, **RELIC)
    assert ending(game) == "goal"


def test_a_dwarf_who_never_disarms_the_chest_is_not_waited_for_for_ever():
    chest = {"traps": [{"kind": "furniture", "at": (14, 7)}]}
    game = position("BD..C .....", treasure=[{"at": (14, 7), "items": ["relic"]}], **chest, **RELIC)
    assert not doers(rounds(game, 5, idle=["dwarf"]), do.SearchTreasure)
    assert doers(rounds(game, 3, idle=["dwarf"]), do.SearchTreasure)
    doors = [door((10, 7), (9, 7))]
    game = position("BD..C .....", doors=doors, goals=reach(0), **chest)
    done = rounds(game, 9, idle=["dwarf"])
    assert doers(done, do.Open) and not doers(done, do.SearchTreasure)


def test_a_corridor_is_searched_for_what_no_room_holds():
    assert (
        ending(passage("B...", treasure=[{"area": (2, 0), "items": ["relic"]}], **RELIC)) == "goal"
    )


def test_secret_doors_are_hunted_from_room_to_room():
    doors = [door((2, 0), (2, 1), secret=True), door((4, 2), (5, 2), secret=True)]
    assert ending(passage("BW..", doors=doors, goals=EXPLORE)) == "goal"


def test_a_captive_is_freed_and_brought_out():
    game = passage("BE.......o.P", goals=[{"kind": "rescue", "target": "Pip"}])
    assert ending(game) == "goal"


def test_a_captive_keeps_away_from_a_monster_on_his_way():
    game = passage("...o..B..P.", goals=[{"kind": "rescue", "target": "Pip"}], exit=[(0, 0)])
    game["barbarian"].at = square((8, 0))
    game.do(do.Free("Pip")).end()
    turn(game)
    assert game.where("Pip") > game.where("barbarian")


def test_a_far_quarry_is_hunted():
    grask = {"kind": "orc", "name": "Grask"}
    game = passage("B" + "." * 20 + "X", X=grask, goals=[{"kind": "slay", "target": "Grask"}])
    assert ending(game) == "goal"


def test_an_unseen_exit_is_looked_for():
    assert ending(passage("BW...", doors=[door((3, 0), (3, 1))], exit=[(1, 3)])) == "goal"


def test_they_walk_out_when_the_goal_cannot_be_met():
    assert ending(passage("BW...", goals=[{"kind": "reach", "at": (12, 9)}])) == "unmet"


def test_a_hero_waits_clear_of_the_exit_while_a_friend_is_far_from_it():
    game = passage("B" + "." * 14 + "D", exit=[(0, 0)])
    assert not doers(rounds(game, 9, idle=["dwarf"]), do.Leave)
    assert game.where("barbarian") != (0, 0)
    assert ending(game) == "goal"


def test_a_hero_on_the_exit_turns_back_for_a_friend_in_a_fight():
    assert do.Attack in kinds(turn(passage("B..oW", exit=[(0, 0)])))


def test_swift_wind_shortens_a_long_way_home():
    game = passage("." * 20 + "W", exit=[(0, 0)])
    assert decide(game).action == do.Cast("swift-wind", "wizard")


def cut_off(hero):
    game = passage(f"B.#.{hero}", exit=[(0, 0)])
    game.known.searched_for_doors = game.known.floor
    return game


def test_a_hero_who_is_cut_off_is_given_up():
    game = cut_off("D")
    assert doers(rounds(game, 3), do.Abandon) == ["dwarf"]
    assert game.known.outcome.reason == "goal"


def test_the_elf_passes_through_rock_instead():
    game = cut_off("E")
    assert doers(rounds(game, 5), do.Leave) == ["barbarian", "elf"]


def test_the_ring_of_return_saves_one_who_is_cut_off():
    game = cut_off("D").equip("dwarf", "ring-of-return")
    game.known.start = game.known.exit
    assert doers(rounds(game, 5), do.Leave) == ["barbarian", "dwarf"]


def test_they_concede_only_when_no_exit_can_ever_be_found():
    assert ending(passage("BD..", exit=[(12, 9)])) == "conceded"


def prepare(game):
    done = []
    while game.known.phase != "play":
        done.append(decide(game).action)
        game.do(done[-1])
    return done


START = {"starts": [{"squares": [(1, 1)]}]}


def test_the_shop_sells_him_only_what_makes_him_stronger():
    kits = {"barbarian": Kit(420, [ItemRef("broadsword")])}
    game = begin(quest(**START), "B", party=msgspec.json.encode(Party(VERSION, kits)).decode())
    assert prepare(game) == [do.Buy("helmet"), do.Buy("shield"), do.Ready()]


def test_the_draft_gives_the_wizard_fire_and_the_elf_earth():
    assert prepare(begin(quest(**START), "EW", spells="draft")) == [
        do.Draft("fire"),
        do.Draft("earth"),
    ]


def test_a_character_is_claimed_for_the_player_whose_pick_it_is():
    game = begin(quest(**START), "BD", dice="2 5", players="Ann, Bob")
    assert prepare(game) == [do.Claim("Bob")]
