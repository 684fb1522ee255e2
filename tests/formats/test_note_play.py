"""Notes on treasure, hazards and doors, played. Every sentence was written for these tests."""

import pytest

from tests.formats.drawing import STAIRS, icon, imported
from tests.heroquest.position import begin, square
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.vocabulary.ability import Ask
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_figures import Pay, Teleport
from undercroft.games.heroquest.vocabulary.quest_map import Block, Open, Reveal
from undercroft.games.heroquest.vocabulary.verbs import Damage, Wander

HERE, CHEST = icon("LetterA", 4, 4), icon("TreasureChest", 5, 2)
DOOR, BY_THE_DOOR = icon("Door", 5, 3, "rightward"), icon("LetterA", 5, 3)
BEYOND = icon("LetterB", 7, 3)
HALL = "B  This is the great hall."


def quest_of(text, *board, more=()):
    return imported(STAIRS, DOOR, *(board or (HERE, CHEST)), notes=[f"A  {text}", *more])[0]


def played(text, *board, more=()):
    quest = quest_of(text, *board, more=more)
    assert [note.text for note in quest.notes if note.manual] == []
    return quest


@pytest.mark.parametrize(
    ("text", "gold", "items"),
    [
        ("the chset contians forty-five gold peices", 45, ()),
        ("Chest: 30gp &amp; a dagger", 30, ("dagger",)),
        ("A search turns up 3 pearls, each worth 20 gold.", 60, ()),
        ("Whoever searches finds a milky opal. The opal is worth 70 gold.", 70, ()),
        ("The heroes find a purse containing 9 gold under a plank if they search.", 9, ()),
        ("The chest holds two flasks. They are Heroic Brews.", 0, ("heroic-brew",) * 2),
        ("The chest holds a healing potion (3 BP) and 5 gold.", 5, ("potion-of-healing-3",)),
        ("The chest holds a scroll of Courage.", 0, ("scroll-of-courage",)),
        ("The weapons here are bent and useless.", 0, ()),
        ("In der Eichentruhe liegen zweihundert Goldstücke und ein Helm.", 200, ("helmet",)),
        (
            "Wer nach Schätzen sucht, findet einen Heiltrank, der 2 KP heilt.",
            0,
            ("potion-of-healing-2",),
        ),
    ],
)
def test_treasure_is_read_however_it_is_put(text, gold, items):
    assert [(each.gold, each.items) for each in played(text).treasure] == [(gold, items)]


def test_a_made_up_item_does_what_the_note_says():
    text = (
        "The chest holds the Axe of Rooks. This axe rolls 4 attack dice and may strike diagonally."
    )
    (axe,) = played(text).things
    assert (axe.name, axe.attack, axe.diagonal) == ("Axe of Rooks", 4, True)


def test_a_card_that_we_lack_is_left_to_the_table():
    quest = quest_of("The chest holds the Ring of Gulls. (See its artifact card.)")
    assert [each.name for each in quest.things] == ["Ring of Gulls"]
    assert [note.text for note in quest.notes if note.manual] == ["(See its artifact card.)"]


@pytest.mark.parametrize(
    "text",
    [
        "The chest holds the Ring of Gulls.",
        "The chest holds a healing potion. It is really vinegar.",
        "The chest holds 40 gold. The heroes must give it to the miller.",
        "If the bell has rung, the chest holds 40 gold.",
        "The chest is locked. It holds 40 gold.",
        "The pedlar has a helmet.",
        "The floor is covered in ice.",
        "Sir Odo is in this cell.",
        "Whoever enters rolls a die. On a 6 his boots are stolen.",
        "Die Truhe enthält 40 Goldstücke. Sie sind leider Falschgold.",
    ],
)
def test_what_is_in_doubt_is_not_played(text):
    quest = quest_of(text)
    assert (quest.treasure, quest.triggers, quest.traps) == ((), (), ())
    assert any(note.manual for note in quest.notes)


def test_a_random_scroll_is_one_of_the_heroes_spells():
    game = begin(played("Whoever searches finds a spell scroll."), "B")
    game.do(do.SearchTreasure("A"), "5")
    assert [each.casts for each in game["barbarian"].loadout.items if each.casts] == ["courage"]


def test_a_roll_has_its_outcomes():
    text = "Whoever searches rolls a die. On 1-3 he finds 5 gold. Otherwise he loses 1 BP."
    _, low, high = played(text).triggers[0].effects
    assert [n for n in range(1, 7) if low.if_[0].passes(n)] == [1, 2, 3]
    assert [n for n in range(1, 7) if high.if_[0].passes(n)] == [4, 5, 6]
    assert (low.then, high.then) == ((Pay(amount=5),), (Damage(amount=1),))


@pytest.mark.parametrize(
    "text",
    [
        "The chest is trapped. When opened, gas pours out and all heroes in the room lose 2 BP.",
        "Die Truhe ist eine Falle. Wird sie nicht entschärft, verlieren alle Helden im Raum 2 KP.",
    ],
)
def test_a_trap_may_strike_the_whole_room(text):
    game = begin(played(text), "BD").do(do.SearchTreasure("A"))
    assert (game["barbarian"].body, game["dwarf"].body) == (6, 5)


def test_a_find_may_be_for_one_kind_of_hero():
    (trigger,) = played("If the Dwarf searches for treasure, he finds 8 gold.").triggers
    assert (trigger.if_, trigger.effects) == ((Condition(hero="dwarf"),), (Pay(amount=8),))


def test_description_is_read_aloud_and_stops_nothing():
    game = begin(played("This is the old kitchen. It smells of cabbage."), "B")
    told = [each for each in game.told(ev.Told) if "cabbage" in each.text]
    assert [each.manual for each in told] == [False]


def test_a_tale_for_the_players_may_speak_of_the_monsters():
    tale = "You surprise two orcs at their soup. They snarl and reach for their clubs."
    board = icon("LetterA", 7, 3), icon("Orc", 8, 3), icon("Orc", 8, 2)
    assert [each.when for each in played(tale, *board).notes if each.when != "never"] == ["reveal"]
    assert any(each.manual for each in quest_of(f"{tale} You must flee.", *board).notes)


def test_a_note_on_a_door_comes_before_it_opens():
    (trigger,) = played("When it is opened, a wandering monster appears.", BY_THE_DOOR).triggers
    assert (trigger.when, trigger.at, trigger.effects) == ("open", ((4, 2), (5, 2)), (Wander(),))


STIFF = (
    "This door is stuck. To open it, a hero must roll 2 red dice. If he rolls less than his "
    "starting Body Points, it opens. Otherwise he loses 1 Body Point."
)


@pytest.mark.rule("HQ-X-8")
@pytest.mark.parametrize(("dice", "is_open", "body"), [("3 4", True, 8), ("4 4", False, 7)])
def test_a_door_may_need_two_dice_below_body(dice, is_open, body):
    game = begin(played(STIFF, BY_THE_DOOR), "B")
    game["barbarian"].at = square((4, 2))
    game.do(do.Open((4, 2), (5, 2)), dice)
    assert (game.state.known.doors[0].is_open, game["barbarian"].body) == (is_open, body)


def test_a_lever_opens_a_locked_door():
    lever = "B  There is a lever on the wall. Pulling it opens the door marked A."
    quest = played("This door is locked.", BY_THE_DOOR, icon("LetterB", 4, 4), more=[lever])
    (asked,) = quest.triggers[0].effects
    assert isinstance(asked, Ask) and asked.yes[-1] == Open(at=((4, 2), (5, 2)))
    assert quest.doors[0].locked


def test_no_door_is_locked_on_its_own_lever():
    lever = "B  Pulling the lever opens the door marked A."
    quest = quest_of("This door is locked.", BY_THE_DOOR, BEYOND, more=[lever])
    assert not quest.doors[0].locked


def test_a_search_for_treasure_may_show_a_door_that_no_other_finds():
    text = "A search for secret doors finds nothing. Whoever searches finds a secret door."
    quest = played(text, HERE, icon("SecretDoor", 3, 5))
    assert [each.hidden for each in quest.doors if each.secret] == [True]
    assert quest.triggers[0].effects == (Reveal(at=((2, 3), (2, 4))),)


def test_a_square_may_send_a_hero_elsewhere():
    text = "A hero who steps here is teleported to the square marked B."
    (trigger,) = played(text, HERE, BEYOND, more=[HALL]).triggers
    assert (trigger.when, trigger.repeat, trigger.effects) == ("step", True, (Teleport(to=(6, 2)),))


def test_a_death_may_open_a_door():
    text = "When the orc is slain, the door marked B opens."
    board = icon("LetterA", 7, 3), icon("Orc", 8, 3), icon("LetterB", 5, 3)
    (trigger,) = played(text, *board, more=[HALL]).triggers
    assert (trigger.when, trigger.at) == ("death", ((7, 2),))
    assert trigger.effects == (Open(at=((4, 2), (5, 2))),)


def test_a_tunnel_may_hurt_whoever_takes_it():
    text = (
        "Any hero who steps on a trapdoor moves to the other trapdoor. "
        "After he goes through it, he loses 1 Body Point and his turn ends."
    )
    board = HERE, icon("TrapDoor", 5, 4), icon("TrapDoor", 12, 3)
    game = begin(played(text, *board), "BD")
    game["barbarian"].at = square((3, 3))
    game.roll("11").move((4, 3))
    assert (game.where("barbarian"), game["barbarian"].body) == ((11, 2), 7)


def test_a_block_may_wait_for_the_last_hero():
    board = icon("LetterA", 4, 4), icon("FallingRock", 4, 4)
    quest = played("This falling block trap drops once the last hero has passed.", *board)
    assert (quest.traps, quest.triggers[0].last) == ((), True)
    assert quest.triggers[1].effects == (Block(at=((3, 3),)),)
