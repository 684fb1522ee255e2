"""Notes about monsters and allies. Every sentence here was written for these tests."""

import pytest

from tests.formats.drawing import STAIRS, icon, imported
from tests.heroquest.position import begin
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.scenario.schema import Captive, Monster

A, X = icon("LetterA", 7, 3), icon("LetterX", 8, 4)
ORC, GOBLIN = icon("Orc", 7, 2), icon("Goblin", 9, 2)
DOOR, ONWARD = icon("Door", 5, 3, "rightward"), icon("Door", 9, 3, "rightward")
NUMBERS = {"move": 7, "attack": 4, "defend": 3, "body": 2, "mind": 5}


def quest_of(*board, notes, speech="Go down."):
    return imported(STAIRS, DOOR, *board, notes=notes, speech=speech)[0]


def for_the_table(quest):
    return [note.text for note in quest.notes if note.manual]


def numbers_of(monster):
    return {key: getattr(monster, key) for key in NUMBERS}


@pytest.mark.parametrize(
    "numbers",
    [
        "<br/>Move Attack Defend Body Mind<br/>7 4 3 2 5",
        "<table><tr><td>Movement</td><td>Attack Dice</td><td>Defend Dice</td><td>Body Points</td>"
        "<td>Mind Points</td></tr><tr><td>7</td><td>4</td><td>3</td>"
        "<td>2</td><td>5</td></tr></table>",
        "<br/>MOVEMENT<br/>7<br/>ATTACK<br/>4<br/>DEFEND<br/>3<br/>BODY<br/>2<br/>MIND<br/>5",
        "Stats: M7 A4 D3 B2 M5",
        "His stats are 7/4/3/2/5.",
        "Mv 7 | Att 4 | Def 3 | BP 2 | MP 5",
        "Attack = 4, Defense = 3, Move = 7, Mind = 5, Body = 2",
        "He moves 7 squares, attacks with 4 dice and defends with 3. "
        "He has 2 Body Points and 5 Mind Points.",
        "He has a movement of 7, 4 attack dice, 3 defence dice, 2 body and 5 mind.",
        "He fights as follows: Move 7 squares, Attack 4 dice, Defend 3 dice, Body 2, Mind 5.",
        "He has the same stats as a Chaos Warrior, but with 3 Defend dice, 2 Body and 5 Mind.",
    ],
)
def test_numbers_in_any_layout(numbers):
    quest = quest_of(A, ORC, GOBLIN, notes=[f"A  The orc is Murk. {numbers}"])
    murk, goblin = quest.monsters
    assert (murk.name, numbers_of(murk)) == ("Murk", NUMBERS)
    assert (goblin, for_the_table(quest)) == (Monster(kind="goblin", at=(8, 1)), [])


@pytest.mark.parametrize(
    ("introduction", "name"),
    [
        ("This is the lair of Murk, a cruel warlock.", "Murk"),
        ("Here waits Murk the Unwashed.", "Murk"),
        ("The sorcerer Murk stands on the square marked X.", "Murk"),
        ("Murk, who poisoned the wells, sulks among his jars.", "Murk"),
        ("Use the Dread Sorcerer miniature for the Bog Queen.", "The Bog Queen"),
        ("In this room is Lady Murk (use any spare figure).", "Lady Murk"),
        ("X marks the necromancer called Murk.", "Murk"),
        ("MURK<br/>", "Murk"),
        ("This room holds the evil wizard Murk.", "Murk"),
        ("Special monster: Bog Queen<br/>", "Bog Queen"),
        ("Murk's statistics:", "Murk"),
    ],
)
def test_a_villain_with_no_icon_stands_on_the_x_of_his_room(introduction, name):
    row = "Move 7 Attack 4 Defend 3 Body 2 Mind 5"
    orc, villain = quest_of(A, X, ORC, notes=[f"A  {introduction} {row}"]).monsters
    assert (villain.name, villain.at, numbers_of(villain)) == (name, (7, 3), NUMBERS)
    assert orc == Monster(kind="orc", at=(6, 1))


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("This orc rolls 1 extra Attack die.", {"attack": 4}),
        ("The orc is old, and attacks with one less die than usual.", {"attack": 2}),
        ("The orc gets +2 Defend dice.", {"defend": 4}),
        ("The orc has 2 attacks.", {"attacks": 2}),
        ("The orc may attack twice per turn.", {"attacks": 2}),
        ("The orc can strike diagonally.", {"traits": ("strikes-diagonally",)}),
        ("The orc is armed with a crossbow.", {"traits": ("shoots",)}),
        ("The orc can shoot at any hero in his line of sight.", {"traits": ("shoots",)}),
        ("The orc can walk through walls.", {"traits": ("passes-walls",)}),
        ("The orc will never leave this room.", {"traits": ("bound",)}),
        ("The orc does not move.", {"move": 0}),
        ("The orc runs away.", {"temper": "fugitive"}),
        ("The orc knows Fear (twice) and Rust.", {"spells": ("fear", "fear", "rust")}),
        ("The orc knows Fear, Sleep, Rust.", {"spells": ("fear", "sleep", "rust")}),
        ("The orc knows these spells:<br/>Fear<br/>Rust", {"spells": ("fear", "rust")}),
        ("The orc can cast the Dread spell Sleep.", {"spells": ("sleep",)}),
        ("The orc is immune to all magic.", {"immune_to": ("spells",)}),
        ("Sleep has no effect on the orc.", {"immune_to": ("sleep",)}),
        ("The orc cannot be harmed by weapons.", {"harmed_by": ("spells",)}),
        ("The orc is carrying 30 gold coins and a helmet.", {"gold": 30, "items": ("helmet",)}),
    ],
)
def test_what_a_monster_can_do(text, changes):
    quest = quest_of(A, ORC, GOBLIN, notes=[f"A  {text}"])
    assert quest.monsters[0] == Monster(kind="orc", at=(6, 1), letter="A", **changes)
    assert for_the_table(quest) == []


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("The orc regenerates 1 Body Point each turn.", ["heal"]),
        ("The orc summons a skeleton on each of Zargon's turns.", ["breed"]),
    ],
)
def test_what_a_monster_does_each_turn(text, effects):
    (ability,) = quest_of(A, ORC, notes=[f"A  {text}"]).monsters[0].abilities
    assert ability.when == "turn-start"
    assert [each.__struct_config__.tag for each in ability.effects] == effects


@pytest.mark.parametrize(
    "text",
    [
        "The orc has 5 Body Points if the gong was rung.",
        "If the gong was rung, the orc has these stats:<br/>Attack 5 Defend 5 Body 5",
        "The mummy has 5 Body Points.",
        "The orc can be harmed by spells.",
        "The orc cannot be harmed.",
        "The orc will not move until the moon has risen.",
        "The orc is a friend of the Elf. He has 5 Body Points.",
        "An orc snores. Any hero who drinks is blessed. He rolls 1 extra Attack die.",
        "Everybody other than goblins or orcs attacks with 1 less die.",
        "The orc can only be harmed by the Moon Sickle.",
    ],
)
def test_what_is_in_doubt_changes_nothing(text):
    quest = quest_of(A, ORC, notes=[f"A  {text}"])
    (orc,) = quest.monsters
    assert (orc, quest.triggers) == (Monster(kind="orc", at=(6, 1), letter=orc.letter), ())
    assert for_the_table(quest)


def test_a_spell_that_we_lack_is_left_to_the_table_and_the_others_are_cast():
    quest = quest_of(A, ORC, notes=["A  The orc knows the spells Fear and Toad Rain."])
    assert quest.monsters[0].spells == ("fear",) and "Toad Rain" in for_the_table(quest)[0]


def test_all_of_a_kind_in_a_room_or_in_the_quest():
    board = A, ORC, icon("Orc", 8, 2), icon("Orc", 20, 3)
    quest = quest_of(*board, notes=["A  Both orcs here have 3 Body Points."])
    assert [each.body for each in quest.monsters] == [3, 3, None]
    quest = quest_of(*board, notes=["All orcs in this quest defend with 4 dice."])
    assert [each.defend for each in (*quest.monsters, quest.wandering)] == [4] * 4


def test_a_table_may_have_a_line_for_each_monster():
    table = "Move Attack Defend Body Mind<br/>Orcs 7 4 3 2 5<br/>Goblins 9 3 1 1 1"
    orc, goblin = quest_of(ORC, GOBLIN, notes=[table]).monsters
    assert (numbers_of(orc), goblin.move) == (NUMBERS, 9)


@pytest.mark.parametrize(
    "text",
    [
        "The orc is asleep until a hero opens the door to the next room.",
        "The orc will not move or attack until the far door has been opened.",
        "The orc is a statue. When the other door is opened, it comes to life.",
    ],
)
def test_a_dormant_monster_wakes_for_what_its_note_says_and_nobody_is_told(text):
    quest = quest_of(A, ORC, ONWARD, notes=[f"A  {text}"])
    assert not any("door" in note.text for note in quest.notes if note.when != "never")
    game = begin(quest, "B")
    game["barbarian"].at = game.known.board.grid.square(4, 2)
    assert game.do(do.Open((4, 2), (5, 2)))["orc"].has("dormant")
    game["barbarian"].at = game.known.board.grid.square(8, 2)
    assert not game.do(do.Open((8, 2), (9, 2)))["orc"].has("dormant")


def test_what_wakes_a_monster_is_the_masters_secret_even_if_it_is_not_understood():
    quest = quest_of(A, ORC, notes=["A  The orc will wake when somebody whistles a tune."])
    assert [(note.when, note.secret) for note in quest.notes] == [("reveal", True)]


def test_statues_that_would_bar_the_only_way_are_left_to_the_table():
    text = "A  This orc is a statue, which cannot move, attack or be harmed."
    assert quest_of(A, ORC, notes=[text]).monsters[0].unharmed_until
    assert not quest_of(A, icon("Orc", 6, 3), notes=[text]).monsters[0].unharmed_until


def test_monsters_may_come_later():
    quest = quest_of(A, notes=["A  When a hero searches for treasure, two zombies appear."])
    (trigger,) = quest.triggers
    assert (quest.monsters, trigger.when) == ((), "search")
    assert [each.kind for each in trigger.effects] == ["zombie"] * 2


def test_something_may_follow_a_monsters_death():
    quest = quest_of(A, ORC, GOBLIN, notes=["A  When the orc is killed, the heroes find 40 gold."])
    (trigger,) = quest.triggers
    assert (trigger.when, trigger.at, trigger.effects[0].amount) == ("death", ((6, 1),), 40)


@pytest.mark.parametrize(
    ("text", "speech"),
    [
        ("This is Odo, a prisoner.", "Go down."),
        ("Odo is chained to the wall here.", "Go down."),
        ("Odo is in this cell.", "You must rescue Odo."),
    ],
)
def test_a_prisoner_is_no_monster(text, speech):
    quest = quest_of(
        A, notes=[f"A  {text} He has 3 Body Points and moves with 1 red die."], speech=speech
    )
    assert quest.monsters == ()
    assert quest.captives == (Captive(name="Odo", at=(6, 2), body=3, move=1),)


@pytest.mark.parametrize(("named", "count"), [("2 Orcs", 2), ("three Goblins.", 3)])
def test_several_monsters_may_wander_together(named, count):
    (trigger,) = quest_of(notes=[f"Wandering Monsters: {named}"]).triggers
    assert (trigger.when, len(trigger.effects), trigger.repeat) == ("wandering", count, True)
