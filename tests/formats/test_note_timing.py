"""Which letter a note belongs to, and when it shows. The sentences were written for these tests."""

import pytest

from tests.formats.drawing import STAIRS, icon, imported

A, B, X = icon("LetterA", 7, 3), icon("LetterB", 11, 3), icon("LetterX", 20, 3)
DOOR, CHEST = icon("Door", 5, 3, "rightward"), icon("TreasureChest", 8, 3)
ROW = "Move 7 Attack 4 Defend 3 Body 2 Mind 5"


def quest_of(*board, notes):
    return imported(STAIRS, DOOR, *board, notes=notes)[0]


def showing(quest, word):
    return [(it.when, it.at) for it in quest.notes if word in it.text and it.when != "never"]


def test_an_x_that_marks_the_start_holds_no_villain():
    notes = ["X  This is where the heroes begin.", "MURK", "Use an Orc for Murk.", ROW]
    quest = quest_of(X, icon("Orc", 7, 2), notes=notes)
    assert [(it.name, it.kind, it.at) for it in quest.monsters] == [("Murk", "orc", (6, 1))]
    assert quest.starts[0].squares == ((19, 2),)


def test_a_villain_stands_on_the_x_and_not_at_a_note_that_only_names_him():
    notes = ["A  Murk's bed is cold.", "Use the Warlock for Murk. He knows Fear.", f"MURK: {ROW}"]
    (murk,) = quest_of(A, X, notes=notes).monsters
    assert (murk.at, murk.spells, murk.body) == ((19, 2), ("fear",), 2)


def test_what_is_said_of_a_villain_waits_for_him_and_not_for_the_note_before():
    notes = ["A  The chest holds a lute.", f"MURK: {ROW}", "Murk may swap places with a rat."]
    assert showing(quest_of(A, X, CHEST, notes=notes), "rat") == [("reveal", (19, 2))]


def test_what_follows_his_death_waits_for_that():
    notes = [f"MURK: {ROW}", "If Murk is killed, every hero may swap a spell."]
    assert showing(quest_of(X, notes=notes), "swap") == [("death", (19, 2))]


@pytest.mark.parametrize(
    ("rule", "is_secret"),
    [
        ("No hero may run until he has found his boots.", False),
        ("In this quest the heroes must hop.", False),
        ("The Elf is a traitor, and may hop when he likes.", True),
        ("The heroes may hop once the chest in room A is open.", True),
    ],
)
def test_a_rule_of_the_whole_quest_shows_at_the_start_to_those_who_may_know_it(rule, is_secret):
    for notes in ([rule, "A  The floor is wet."], ["A  The floor is wet.", rule]):
        quest = quest_of(A, notes=notes)
        (note,) = (each for each in quest.notes if each.text == rule)
        assert (note.when, note.at, note.secret, quest.ending) == ("reveal", None, is_secret, "")


def test_a_note_whose_letter_is_not_on_the_map_is_the_masters_from_the_start():
    quest = quest_of(A, notes=["B  The traitor waits here."])
    assert [(it.at, it.secret) for it in quest.notes if it.text] == [(None, True)]


def test_only_an_epilogue_waits_for_victory():
    quest = quest_of(A, notes=["A  The floor is wet.", "After this quest, the bells ring all day."])
    assert (quest.ending, showing(quest, "bells")) == (
        "After this quest, the bells ring all day.",
        [],
    )


def test_a_note_that_has_lost_its_heading_goes_to_the_letter_that_has_no_note():
    notes = ["A  The floor is wet.", "Heroes must hop in this room.", "C  The floor is dry."]
    assert showing(quest_of(A, B, icon("LetterC", 20, 3), notes=notes), "hop") == [
        ("enter", (10, 2))
    ]


def test_one_note_may_be_for_several_letters():
    assert len(showing(quest_of(A, B, notes=["A &amp; B  Heroes must hop here."]), "hop")) == 2


def test_a_note_about_a_door_comes_before_it_opens():
    quest = quest_of(icon("LetterA", 6, 3), notes=["A  This door must be asked nicely."])
    assert showing(quest, "nicely") == [("open", (5, 2))]


def test_a_stray_letter_off_the_board_stays_off_it():
    notes = ["A  Whoever searches for treasure finds 40 gold coins."]
    quest = quest_of(A, icon("LetterA", 27, 5), notes=notes)
    assert [each.gold for each in quest.treasure] == [40]
