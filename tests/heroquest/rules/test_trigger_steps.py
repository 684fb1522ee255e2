"""What triggers can test, and what they can do."""

import pytest

from tests.heroquest.position import door, position, square, squares
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.ruleset import RULESET

pytestmark = pytest.mark.rule("HQ-QUEST-5")

CELL = (1, 0), (1, 1)
SNIK = {"kind": "goblin", "name": "Snik"}


def after(*steps, drawing="BD...", dice="", answers=(), **fields):
    """The steps run for the Barbarian, just after he has rolled 2 to move."""
    game = position(drawing, triggers=[{"when": "trap", "then": steps}], **fields)
    game.hidden.triggers[0].due.append("barbarian")
    game.do(do.RollMove(), f"11 {dice}", answers)
    for event in game.last.events:
        RULESET.screen.words(event)
    return game


@pytest.mark.parametrize(
    ("condition", "dice", "holds"),
    [
        ({"flag": "three"}, "", True),
        ({"flag": "unset"}, "", False),
        ({"flag": "unset", "is": 0}, "", True),
        ({"flag": "three", "is": 3, "not": True}, "", False),
        ({"flag": "three", "above": 2, "below": 4}, "", True),
        ({"flag": "three", "above": 3}, "", False),
        ({"flag": "three", "below": 3}, "", False),
        ({"roll": 6, "above": 3}, "4", True),
        ({"roll": 6, "above": 3}, "3", False),
        ({"skulls": 2}, "WK", True),
        ({"skulls": 2}, "WB", False),
        ({"carries": "broadsword"}, "", True),
        ({"carries": "shortsword"}, "", False),
        ({"party_carries": "shortsword"}, "", True),
        ({"hero": "barbarian"}, "", True),
        ({"hero": "dwarf"}, "", False),
        ({"alive": "snik"}, "", True),
        ({"alive": "Nobody"}, "", False),
        ({"near": "Snik"}, "", False),
        ({"near": "Dwarf"}, "", True),
        ({"tally": "round", "is": 1}, "", True),
        ({"tally": "gold"}, "", False),
        ({"tally": "body", "is": 8}, "", True),
        ({"tally": "heroes", "is": 2}, "", True),
        ({"tally": "monsters"}, "", False),
    ],
)
def test_conditions(condition, dice, holds):
    branch = {"if": [condition], "then": [{"gold": 1}], "else": [{"gold": 2}]}
    game = after({"set": "three", "to": 3}, branch, dice=dice, monsters=[SNIK | {"at": (3, 3)}])
    assert game["barbarian"].gold == (1 if holds else 2)


def test_flags_and_counters():
    steps = {"set": "a"}, {"set": "b", "to": "round"}, {"set": "c", "roll": 6}, {"count": "a"}
    game = after(*steps, {"count": "d", "by": -3}, dice="5")
    assert game.hidden.flags == {"a": 2, "b": 1, "c": 5, "d": -3}


def test_a_question_and_a_menu_whose_options_have_conditions():
    options = [
        {"label": "Pray", "then": [{"gold": 10}]},
        {"label": "Pay", "if": [{"tally": "gold", "above": 99}], "then": []},
        {"label": "Go", "then": []},
    ]
    question = {"ask": "Kneel?", "yes": [{"gold": 100}], "no": [{"gold": 1}]}
    game = after(question, {"menu": "Well?", "options": options}, answers=["no", "Pray"])
    seat, menu = game.last.questions[-1]
    assert (game["barbarian"].gold, seat, menu.answers) == (11, "barbarian", ("Pray", "Go"))
    prompt = RULESET.screen.question(game.view(), seat, menu)
    assert (str(prompt.text), [button.answer for button in prompt.buttons]) == (
        "Well?",
        ["Pray", "Go"],
    )


def test_gold_and_items_come_and_go_and_nobody_pays_more_than_he_has():
    game = after(
        {"gold": 20, "who": "party"}, {"gold": -50}, {"give": "helmet"}, {"take": "broadsword"}
    )
    assert [game[name].gold for name in ("barbarian", "dwarf")] == [0, 20]
    assert game.items("barbarian") == ["helmet"]


def test_damage_healing_and_whom_they_touch():
    steps = {"damage": 3, "who": "room"}, {"dice": 2, "who": "dwarf"}, {"heal": 9}
    game = after(*steps, {"damage": 1, "who": "Snik"}, drawing="BD..X", X=SNIK, dice="KW")
    assert (game["barbarian"].body, game["dwarf"].body, game.is_dead("Snik")) == (8, 3, True)


@pytest.mark.parametrize("step", [{"charm": "asleep"}, {"end_turn": True}, {"leave": True}])
def test_some_steps_end_the_turn(step):
    assert after(step).known.playing == "dwarf"


def test_a_teleport_reveals_where_he_lands_and_ends_his_move():
    game = after({"teleport": (3, 3), "who": "party"}, monsters=[SNIK | {"at": (3, 3)}])
    assert {game.where("barbarian"), game.where("dwarf")} == {(3, 2), (2, 3)}
    assert (game.where("Snik"), game.known.turn.points) == ((3, 3), 0)


def test_monsters_come_near_or_lurk_unseen_and_can_be_sent_away_unslain():
    steps = {"monster": SNIK}, {"monster": {"kind": "orc", "at": (3, 3)}}
    game = after(*steps)
    assert (game.where("Snik"), len(game.hidden.lurkers)) == ((0, 1), 1)
    game = after(*steps, {"leave": True, "who": "Snik"}, {"remove": [(3, 3)]})
    assert (game.known.monsters, game.hidden.lurkers, game.told(ev.Died)) == ([], [], [])


def test_a_monster_is_teleported_out_of_sight_and_back():
    away, back = ({"teleport": to, "who": "Snik"} for to in ((3, 3), (3, 0)))
    assert after(away, drawing="BD..X", X=SNIK).known.monsters == []
    assert after(away, back, drawing="BD..X", X=SNIK).known.monsters[0].at == square((3, 0))


def test_the_card_and_the_wandering_monster():
    assert after({"card": True}, dice="gold-35")["barbarian"].gold > 0
    assert after({"wander": True}, dice="WWW").where("orc") == (0, 1)


def test_a_hidden_door_is_found_by_no_search_but_a_trigger_shows_or_opens_it():
    doors = [door(*CELL, hidden=True)]
    assert position(".B", doors=doors).do(do.SearchDoors()).known.doors == []
    shown = after({"reveal": [(1, 1)]}, doors=doors)
    assert ([d.is_open for d in shown.known.doors], (1, 1) in squares(shown.known.floor)) == (
        [False],
        False,
    )
    assert (4, 3) in squares(after({"open": [(1, 1)]}, doors=doors).known.floor)


def test_a_door_opened_out_of_sight_is_found_open_and_nothing_is_told():
    far = door((4, 1), (5, 1), secret=True)
    game = after({"open": [(5, 1)]}, doors=[door(*CELL), far], drawing=".B")
    assert game.told(ev.TerrainChanged) == []
    assert game.do(do.Open(*CELL)).known.door(square((4, 1)), square((5, 1))).is_open


def test_a_trigger_shuts_locks_and_unlocks_a_door():
    doors = [door(*CELL, open=True)]
    game = after({"lock": [(1, 1)]}, doors=doors, drawing=".B")
    assert game.refusal(do.Move((1, 1))) == "HQ-MOVE-2"
    assert game.do(do.Open(*CELL)).told(ev.DoorStuck)
    game = after({"lock": [(1, 1)]}, {"unlock": [(1, 1)]}, doors=doors, drawing=".B")
    assert game.do(do.Open(*CELL)).told(ev.DoorOpened)


def test_revealing_shows_a_room_or_a_trap():
    game = after({"reveal": [(3, 3), (3, 0)]}, drawing="BD.p")
    assert (1, 1) in squares(game.known.floor)
    assert [trap.at for trap in game.known.traps] == [square((3, 0))]


def test_a_block_pushes_a_figure_aside_and_its_removal_opens_the_view():
    game = after({"block": [(1, 0)]})
    assert (squares(game.known.blocks), game.where("dwarf")) == ({(1, 0)}, (2, 0))
    game = after({"remove": [(2, 0)]}, drawing="BD#.g")
    assert (game.known.blocks, game.where("goblin")) == (0, (4, 0))


def test_furniture_traps_and_doors_come_and_go():
    chest, pit = {"kind": "chest", "at": (3, 0)}, {"kind": "pit", "at": (4, 0)}
    game = after({"piece": chest}, {"trap": pit})
    assert (squares(game.known.furniture), len(game.hidden.traps)) == ({(3, 0)}, 1)
    game = after({"piece": chest}, {"trap": pit}, {"remove": [(3, 0), (4, 0)]})
    assert (game.known.furniture, game.known.pieces, game.hidden.traps) == (0, [], [])
    assert after({"remove": [(1, 1)]}, doors=[door(*CELL, open=True)]).known.doors == []


def charmed(*charms):
    steps = ({"charm": charm, "who": "Snik"} for charm in charms)
    return after(*steps, drawing="BX", X=SNIK | {"body": 3})


def test_a_frightened_monster_attacks_with_one_die():
    game = charmed("strength", "afraid").end("1").attack("barbarian", "K BB", by="Snik")
    assert game["barbarian"].body == 7


def test_a_monster_has_strength_for_one_attack():
    game = charmed("strength").end().attack("barbarian", "KKKK BB", by="Snik").end()
    assert game.end().attack("barbarian", "KK BB", by="Snik")["barbarian"].body == 2


def test_a_monster_has_rock_skin_until_it_is_wounded():
    game = charmed("rock-skin").attack("Snik", "KKW BW").turn("barbarian")
    assert game.attack("Snik", "KWW W")["Snik"].body == 1


def test_a_swift_monster_has_twice_its_move_for_one_turn():
    game = charmed("swift").end()
    assert [*game.known.waiting.values()] == [20]
    assert [*game.end().end().known.waiting.values()] == [10]


def test_an_armed_ally_has_strength_for_one_attack():
    ally = {"ally": {"name": "Brand", "attack": 1, "at": (2, 0)}}
    game = after(ally, {"charm": "strength", "who": "Brand"}, drawing="B..y").end()
    assert game.attack("gargoyle", "KKK BWWWW")["gargoyle"].body == 1
