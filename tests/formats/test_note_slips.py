"""Notes that are easily misread. Every sentence here was written for these tests."""

import pytest

from tests.formats.drawing import STAIRS, drawn, icon
from tests.formats.test_note_monsters import DOOR, ORC, A, X, quest_of
from undercroft.formats import opening
from undercroft.games.heroquest.vocabulary import nature

MURK = ["Use the Gargoyle for Murk.", "Murk: Move 7, Attack 4, Defend 3, Body 2, Mind 5"]


def test_a_statue_that_never_wakes_is_no_fault_of_the_quest(tmp_path):
    text = "A  This orc is a statue, which cannot move, attack or be harmed."
    (tmp_path / "a.xml").write_text(drawn(STAIRS, DOOR, A, ORC, notes=[text]))
    (opened,) = opening.open_all_at(str(tmp_path / "a.xml"))
    (orc,) = opened.scenario.monsters
    facts = nature.secrets(orc.dormant_until, orc.unharmed_until, "", opened.scenario.catalogue)
    assert [*map(str, facts)] == ["lies dormant", "can never be harmed"]
    assert not opened.problems


@pytest.mark.parametrize(
    ("text", "is_his_post"),
    [
        ("Murk can slip through one wall per game. When he does so, he is put on the X.", False),
        ("Murk flees to the X as soon as he is wounded.", False),
        ("Murk may teleport to the square marked X once.", False),
        ("Murk waits on the X. He flees when he is wounded.", True),
        ("Murk can slip through one wall per game.", True),
    ],
)
def test_a_figure_does_not_begin_where_he_flees_to(text, is_his_post):
    quest = quest_of(X, ORC, notes=[*MURK, text])
    (murk,) = [each for each in quest.monsters if each.name == "Murk"]
    assert (murk.at == (7, 3)) == is_his_post
    assert not any(note.vacant for note in quest.notes)


def buttons(text):
    quest = quest_of(icon("LetterA", 6, 3), notes=[f"A  {text}"])
    return [type(each).__name__ for note in quest.notes for each in note.offers]


def test_a_door_that_a_hero_opens_himself_needs_no_button():
    assert buttons("When a hero opens the door, hum a dirge at him until he laughs.") == []
    assert buttons("When a hero hums a dirge, the door opens.") == ["Open"]


def test_gear_that_is_regained_has_a_button():
    assert buttons("Whoever hums a dirge may regain his equipment.") == ["ReturnGear"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Any blade that strikes the gong will shatter, even a dagger.", []),
        ("The exception is the Spirit Blade.", []),
        ("Whoever hums a dirge finds a dagger in his boot.", ["Give"]),
        ("The door bangs to with a dirge, and cannot be opened again.", ["Lock"]),
        ("The door can only be opened by humming a dirge.", ["Open", "Lock"]),
    ],
)
def test_what_is_only_mentioned_has_no_button(text, expected):
    assert buttons(text) == expected


BOXES = '<table class="bodypoints"><td/><td/><th/>{}</table>'


def test_body_may_be_a_row_of_boxes():
    row = f"Murk: Move 6 Attack 4 dice Defend 4 dice Mind 5 Body {BOXES.format('')}"
    (murk,) = quest_of(A, ORC, notes=["A  The orc is Murk.", row]).monsters
    assert (murk.attack, murk.body) == (4, 3)


def test_boxes_for_several_figures_are_left_to_the_table():
    quest = quest_of(ORC, notes=[f"ORC BODY POINTS: {BOXES.format('<td/><th/><th/><th/><th/>')}"])
    (note,) = [each for each in quest.notes if each.manual]
    assert "3, then 2, then 1" in note.text and not note.offers


@pytest.mark.parametrize(
    "text",
    [
        "A  A pedlar begs for water. If a hero helps him, he picks a pocket and runs.",
        "A  These secret doors cannot be found by searching. You may open them on any turn.",
        "A  Tell the heroes of a pedlar who begs. If a hero helps him, he picks a pocket.",
        "A  When a hero lifts the bell, tell him that his arm goes numb.",
        "The heroes have now been taken to the galleys, and must play the next quest.",
    ],
)
def test_what_has_not_come_about_is_the_masters_secret(text):
    notes = [text] if text.startswith("A ") else ["A  The chest is empty.", text]
    assert {note.secret for note in quest_of(A, notes=notes).notes if note.manual} == {True}


def test_a_bidding_to_read_the_story_leaves_nothing_to_the_table():
    quest = quest_of(
        notes=["Read the parchment text to the players. The rest is for Morcar's eyes only."]
    )
    assert [(note.when, note.manual) for note in quest.notes] == [("never", False)]


def test_a_solo_hero_starts_where_his_note_says():
    notes = ["A  Der Zwerg beginnt das Abenteuer in Murks Kammer. Der Zwerg summt dort ein Lied."]
    quest = quest_of(icon("LetterA", 14, 10), notes=notes)
    assert [*quest.starts[0].squares] == [(13, 9)]


def test_a_start_in_a_room_without_a_letter_is_first_sought_in_a_room():
    quest = quest_of(
        icon("LetterB", 4, 2),
        icon("Door", 7, 1, "downward"),
        notes=["The heroes begin in the room marked PIT.", "B  These stairs lead to the surface."],
    )
    assert quest.starts[0].name.startswith("In a room")
