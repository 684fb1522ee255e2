"""Prose into play. Every sentence here was written for these tests."""

from random import Random

import msgspec
import pytest

from tests.formats.drawing import STAIRS, icon, imported
from tests.heroquest.position import begin
from undercroft.formats import notes
from undercroft.formats.printed import BASE
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.palette import QuestPalette
from undercroft.games.heroquest.scenario.schema import Goal, Monster, Trap
from undercroft.games.heroquest.vocabulary.quest_figures import (
    Give,
    Pay,
)
from undercroft.games.heroquest.vocabulary.verbs import Damage

A, X = icon("LetterA", 7, 3), icon("LetterX", 7, 3)
CHEST, ORC = icon("TreasureChest", 8, 3), icon("Orc", 7, 2)
DOOR = icon("Door", 5, 3, "rightward")
TABLE = "Move Attack Defend Body Mind<br/>7 4 3 2 5"
NUMBERS = {"move": 7, "attack": 4, "defend": 3, "body": 2, "mind": 5}


def quest_of(*board, notes, speech="Go down."):
    return imported(STAIRS, DOOR, *board, notes=notes, speech=speech)[0]


def shown(quest):
    return " ".join(note.text for note in quest.notes if note.when != "never").strip()


@pytest.mark.parametrize(
    ("text", "gold", "items"),
    [
        ("The chest is empty.", 0, ()),
        ("There are 1,250 gold pieces in the chest.", 1250, ()),
        ("A fine helmet can be found in the chest. (See the Armory.)", 0, ("helmet",)),
        ("Inside the cupboard is a ruby worth 80 gp.", 80, ()),
        ("When searched, the chest holds 5 gold, a helmet and a dagger.", 5, ("helmet", "dagger")),
        ("Whoever searches for treasure finds two Healing Potions.", 0, ("potion-of-healing",) * 2),
        ("The chest holds a shield that he may keep or sell.", 0, ("shield",)),
        ("The chest holds the artifact known as Orc\u2019s Bane.", 0, ("orcs-bane",)),
        ("The chest holds a healing potion. It restores 3 BP.", 0, ("potion-of-healing-3",)),
    ],
)
def test_a_plain_statement_becomes_treasure_and_is_not_told_again(text, gold, items):
    quest = quest_of(A, CHEST, notes=[f"A  {text}"])
    assert [(each.gold, each.items, each.letter) for each in quest.treasure] == [(gold, items, "A")]
    assert [(note.when, note.text) for note in quest.notes] == [("never", text)]


@pytest.mark.parametrize(
    "text",
    [
        "The chest does not contain the 90 gold coins.",
        "If he rolls a six, the chest holds 90 gold coins.",
        "The chest holds 90 gold coins for each hero.",
        "The chest holds a helmet or a shield.",
        "The chest holds 90 gold coins and a lute.",
        "The chest holds a rusty helmet.",
        "The chest holds daggers.",
        "The chest holds 90 gold coins. They are worthless.",
        "The chest holds 90 gold coins. Only the Dwarf can open it.",
        "The chest holds 90 gold coins. The searcher finds 90 gold coins.",
        "The chest is empty. It holds 9 gold.",
        "The chest is trapped. The searcher rolls two dice and loses 1 Body Point a skull.",
        "The chest is trapped. A goblin springs out.",
    ],
)
def test_anything_less_certain_is_left_for_the_table_at_the_search(text):
    quest = quest_of(A, CHEST, notes=[f"A  {text}"])
    assert (quest.treasure, quest.traps) == ((), ())
    assert [(note.when, note.text, note.manual) for note in quest.notes] == [("search", text, True)]


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("The chest is booby-trapped.", 1),
        ("The chest is trapped. The searcher loses two Body Points.", 2),
        ("This chest is a trap: whoever opens it loses 3 BP.", 3),
    ],
)
def test_a_note_may_trap_a_chest(text, damage):
    quest = quest_of(A, CHEST, notes=[f"A  {text}"])
    assert quest.traps == (Trap(kind="furniture", at=(7, 2), damage=damage, letter="A"),)


def searched(text):
    quest = quest_of(icon("LetterA", 4, 4), notes=[f"A  {text}"], speech="")
    return begin(quest, "B").do(do.SearchTreasure("A"))


def test_what_is_automated_is_given_once():
    game = searched("The first hero to search for treasure finds 40 gold coins.")
    assert (game["barbarian"].gold, game.told(ev.Told)) == (40, [])


@pytest.mark.rule("HQ-LOOT-5")
def test_a_note_for_the_table_takes_the_place_of_the_card():
    text = "The first hero to search for treasure finds a lute."
    assert searched(text).told(ev.Told) == [ev.Told(text, "A", manual=True)]


def test_a_note_may_wait_for_a_search_for_secret_doors():
    text = "A search for secret doors turns up a lever."
    game = begin(quest_of(icon("LetterA", 4, 4), notes=[f"A  {text}"], speech=""), "B")
    assert text not in [each.text for each in game.told(ev.Told)]
    assert game.do(do.SearchDoors()).told(ev.Told) == [ev.Told(text, "A", manual=True)]


@pytest.mark.parametrize(
    "texts",
    [
        [f"X  This is Grask, an orc warlord.<br/>{TABLE}"],
        ["X  Grask is an Orc. His stats are: Move 7, Attack 4, Defend 3, Body 2, Mind 5."],
        ["X  X marks the orc Grask. He moves 7 squares.", "He has 4 Attack, 3 Defend, 2 BP, 5 MP."],
        [
            "GRASK",
            "Use an Orc figure for Grask.",
            "Move 7",
            "Attack 4 dice",
            "Defend 3",
            "Body 2",
            "Mind 5",
        ],
    ],
)
def test_an_x_becomes_the_figure_that_the_notes_describe(texts):
    quest = quest_of(X, notes=texts)
    assert quest.monsters == (Monster(kind="orc", name="Grask", at=(6, 2), letter="X", **NUMBERS),)
    assert (shown(quest), quest.ending) == ("", "")


def test_a_profile_after_the_last_note_is_of_the_x():
    texts = ["A  The chest holds 5 gold.", "MORWEN", TABLE, "She casts Fear, Sleep and Escape."]
    refuge = icon("LetterX", 11, 3), icon("LetterX", 12, 3)
    quest = quest_of(X, *refuge, icon("LetterA", 4, 4), notes=texts)
    (witch,) = quest.monsters
    assert (witch.name, witch.at, witch.escape) == ("Morwen", (6, 2), (10, 2))
    assert (witch.spells, quest.treasure[0].gold) == (("fear", "sleep", "escape"), 5)


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("This orc rolls 5 Attack dice instead of 3.", {"attack": 5}),
        ("The orc is Grask. He carries 30 gold coins.", {"name": "Grask", "gold": 30}),
        ("Only the Spirit Blade can harm this orc.", {"harmed_by": ("spirit-blade",)}),
        ("The orc can only be hurt by spells or a staff.", {"harmed_by": ("spells", "staff")}),
    ],
)
def test_a_note_changes_the_monster_in_its_room(text, changes):
    quest = quest_of(A, ORC, icon("Goblin", 8, 2), notes=[f"A  {text}"])
    assert quest.monsters[0] == Monster(kind="orc", at=(6, 1), letter="A", **changes)
    assert shown(quest) == ""


@pytest.mark.parametrize(
    "text",
    [
        "A  The orc has 5 Body Points if the gong was rung.",
        "A  The mummy has 5 Body Points.",
        "A  The orc can be harmed by spells.",
        "A  The orc is a friend of the Elf. He has 5 Body Points.",
        "X  This is Grask.",
        "X  This is Grask.<br/>Move Attack Defend Body Mind<br/>7 4 3 5",
    ],
)
def test_a_monster_in_doubt_is_left_as_it_is_drawn(text):
    quest = quest_of(A if text[0] == "A" else X, ORC, notes=[text])
    assert quest.monsters == (Monster(kind="orc", at=(6, 1)),)
    assert shown(quest) == text[3:].replace("<br/>", "\n")


@pytest.mark.parametrize("name", ["Yeti", "Troll"])
def test_a_monster_that_we_lack_takes_its_numbers_from_the_notes(name):
    quest = quest_of(
        icon(name, 7, 2), notes=[f"{name}: Move 7, Attack 4, Defend 3, Body 2, Mind 5"]
    )
    (breed,) = quest.breeds
    assert {key: getattr(breed, key) for key in NUMBERS} == NUMBERS
    assert (breed.species, quest.monsters[0].kind, quest.ending) == (name, breed.id, "")


BY_THE_DOOR = icon("LetterB", 5, 3)
LOCKED = "B  This door is locked. It can only be opened with the brass key."
KEY = "A  Whoever searches for treasure finds a brass key."


def test_a_door_may_be_false():
    assert quest_of(BY_THE_DOOR, notes=["B  This is a false door."]).doors[0].false
    assert not quest_of(BY_THE_DOOR, notes=["B  This is not a false door."]).doors[0].false


def test_a_door_is_locked_only_if_its_key_can_be_had():
    near = icon("LetterA", 4, 4)
    quest = quest_of(BY_THE_DOOR, near, notes=[KEY, LOCKED])
    assert (quest.doors[0].key,) == quest.treasure[0].items == (quest.things[0].id,)
    for letter, texts in ((A, [KEY, LOCKED]), (near, [KEY, f"{LOCKED} It may also be forced."])):
        quest = quest_of(BY_THE_DOOR, letter, notes=texts)
        assert not quest.doors[0].key and "locked" in shown(quest)


SLAY, FETCH = Goal(kind="slay", target="Grask"), Goal(kind="fetch", target="spirit-blade")


@pytest.mark.parametrize(
    ("speech", "goals"),
    [
        ("You must kill the orc chief Grask.", (SLAY,)),
        ("Grask must be found and slain!", (SLAY,)),
        ("Slay Grask and recover the Spirit Blade.", (SLAY, FETCH)),
        ("Your task is to kill all the monsters.", (Goal(kind="clear"),)),
        ("You must not kill Grask.", ()),
        ("Three knights rode out to kill Grask.", ()),
        ("Kill Grask's dog.", ()),
        ("Kill Grask or recover the Spirit Blade.", ()),
        ("Kill Grask. You must also rescue the miller.", ()),
    ],
)
def test_the_goal_comes_from_the_speech(speech, goals):
    texts = ["A  The orc is Grask. The chest holds the Spirit Blade."]
    assert quest_of(A, ORC, CHEST, notes=texts, speech=speech).goals == goals


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Luck! You find 50 gold and a dagger.", (Pay(amount=50), Give(item="dagger"))),
        ("Lose 2 Body Points.", (Damage(amount=2),)),
        ("Roll two combat dice and lose 1 BP for every skull.", (Damage(dice=2),)),
        ("Roll a die. You lose 2 Body Points.", ()),
        ("The orc says that you find 50 gold.", ()),
    ],
)
def test_what_a_script_hands_out(text, steps):
    assert notes.steps(text) == steps


PHRASES = [
    *(
        "The chest holds",
        "99 daggers",
        "999999 gold",
        "0 gold",
        "and",
        "a brass key",
        "healing potion",
    ),
    *(
        "The chest is trapped.",
        "He loses 99 Body Points.",
        "The chest is empty.",
        "It restores 0 BP.",
    ),
    *(
        "This is Grask.",
        "This is an orc.",
        "GRASK\n",
        "Yeti:",
        "Attack 4",
        "Body 0",
        "Defend 99",
        TABLE,
    ),
    *(
        "He casts Escape.",
        "He carries 5 gold.",
        "Only spells can harm him.",
        "This is a false door.",
    ),
    *(LOCKED[3:], KEY[3:], "Kill Grask.", "\n", ".", ":", "(", "]", "\u0130", "\u017f", "\u0663"),
]


def jumble(rng):
    def text():
        return " ".join(rng.choices(PHRASES, k=rng.randint(1, 4)))

    kinds = ["LetterA", "LetterB", "LetterX", "LetterX", "Orc", "Yeti", "TreasureChest", "PitTrap"]
    icons = [
        icon(kind, rng.randint(4, 9), rng.randint(2, 4)) for kind in kinds if rng.random() < 0.7
    ]
    return quest_of(*icons, notes=[f"{head}  {text()}" for head in " ABX "], speech=text())


def test_any_jumble_of_phrases_imports_as_a_sound_quest():
    rng = Random(4)
    quests = [jumble(rng) for _ in range(40)]
    assert any(each.treasure for each in quests)
    assert any(monster.letter for each in quests for monster in each.monsters)


def test_the_editor_finds_each_reading_beside_its_note():
    quest = quest_of(A, CHEST, notes=["A  The chest is trapped. It holds 70 gold."])
    document = msgspec.json.decode(msgspec.json.encode(quest))
    assert {*QuestPalette(BASE).readings(document, ("notes", 0))} == {("treasure", 0), ("traps", 0)}
