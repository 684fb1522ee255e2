"""Kinds of note that invite a wrong reading. Every sentence here was written for these tests."""

import pytest

from tests.formats.drawing import icon
from tests.formats.test_note_monsters import ORC, A, for_the_table, quest_of
from undercroft.games.heroquest.scenario import tally

PROFILE = "A  The orc is Murk.<br/>Move 6 Attack 4 Defend 4 Mind 5 Body"
SEARCH = "A  The first hero to search for treasure finds"
FLEE = "You must escape to the stairs."
CELL = icon("LetterB", 11, 3)


def test_a_line_that_the_import_writes_is_no_note_of_the_authors():
    quest = quest_of(A, icon("Number3", 7, 2), notes=["A  Whoever hums a dirge must dance."])
    assert any(each.text.startswith(tally.MARKED) for each in quest.notes)
    ready = tally.readiness(quest)
    assert (ready.notes, ready.automated) == (1, 0)


@pytest.mark.parametrize(
    "text",
    [
        f"{PROFILE} ☐☐☐",
        f"{PROFILE}: [ ] [ ] [ ]",
        f"{PROFILE} Points O O O",
        f"{PROFILE}<br/>□ □ □",
        "A  The orc is Murk.<br/>Move Attack Defend Body Mind<br/>6 4 4 ☐☐☐ 5",
    ],
)
def test_boxes_to_tick_are_counted(text):
    quest = quest_of(A, ORC, notes=[text])
    assert [(each.body, each.mind) for each in quest.monsters] == [(3, 5)]
    assert not for_the_table(quest)


@pytest.mark.parametrize("body", ["", " ###", " 3*", " ☐☐ ☐☐☐"])
def test_a_profile_that_is_not_read_whole_is_left_to_the_table(body):
    assert for_the_table(quest_of(A, ORC, notes=[PROFILE + body]))


@pytest.mark.parametrize(
    ("text", "is_the_mummy"),
    [
        ("The heroes come face to face with Murk, a vile Mummy, who waits.", True),
        ("Dust swirls round a mummy called Murk.", True),
        ("Dust swirls round Murk the Mummy.", True),
        ("Dust swirls round Murk, a mummy and two rats.", False),
    ],
)
def test_a_boss_is_the_figure_of_his_kind(text, is_the_mummy):
    note = f"A  {text} Murk's stats are: Move 6 Attack 4 Defend 4 Body 3 Mind 5"
    quest = quest_of(A, icon("Mummy", 8, 2), notes=[note])
    mummies = [each.name for each in quest.monsters if each.kind == "mummy"]
    assert (mummies, len(quest.monsters)) == ((["Murk"], 1) if is_the_mummy else ([""], 2))


@pytest.mark.parametrize(
    "form",
    ["The {} and the {} are held in this cell.", "Put the {} and the {} here as the quest begins."],
)
def test_heroes_who_flee_from_two_cells_start_in_them(form):
    notes = [f"A  {form.format('Elf', 'Dwarf')}", f"B  {form.format('Wizard', 'Barbarian')}"]
    quest = quest_of(A, CELL, icon("Door", 9, 3, "rightward"), notes=notes, speech=FLEE)
    (start,) = quest.starts
    rooms = [quest.board.area(at) for at in start.squares]
    first, second = quest.board.area((6, 2)), quest.board.area((10, 2))
    assert start.apart
    assert rooms == [second, first, first, second]
    assert [each.kind for each in quest.goals] == ["escape"]


def test_the_exit_is_not_the_first_start_even_if_no_goal_is_set():
    quest = quest_of(
        A, icon("Barbarian", 7, 2), notes=[], speech="You must slay Murk. You must escape."
    )
    assert not quest.goals
    assert [each.name for each in quest.starts] == ["Where a hero is drawn", "Stairway"]


@pytest.mark.parametrize(
    "who", ["The Elf starts", "The Elf and the Dwarf start", "Two of the heroes start"]
)
def test_a_start_for_some_is_not_the_partys(who):
    speech = "You must slay the orc and escape."
    quest = quest_of(A, ORC, notes=[f"A  {who} here."], speech=speech)
    assert [each.name for each in quest.starts] == ["Stairway"]
    assert for_the_table(quest)


@pytest.mark.parametrize("name", ["Ancient Staff", "Zorn Staff", "Staff of Rooks"])
def test_an_artifact_is_not_the_shops_item(name):
    quest = quest_of(A, notes=[f"{SEARCH} the {name}. See its artifact card."])
    assert [(each.name, each.like) for each in quest.things] == [(name, "")]
    assert for_the_table(quest)


@pytest.mark.parametrize(
    ("condition", "goals"),
    [
        ("If the miller is with the heroes", []),
        ("If a hero searches for treasure while humming", ["fetch"]),
    ],
)
def test_a_condition_on_the_goals_item_is_not_dropped(condition, goals):
    note = f"A  {condition}, the searcher gets the lantern."
    quest = quest_of(A, notes=[note], speech="Fetch the old lantern.")
    assert [each.kind for each in quest.goals] == goals
    assert len(quest.treasure) == len(goals)


def test_a_potion_with_a_fine_name_is_still_drunk():
    quest = quest_of(A, notes=[f"{SEARCH} a Zorn Potion of Healing. See its card."])
    assert [each.like for each in quest.things] == ["potion-of-healing"]


def test_the_end_of_a_turn_is_not_tied_to_the_last_outcome():
    roll = "A  Any hero who steps here must roll a combat die. On a skull he loses 1 Body Point"
    assert not quest_of(A, notes=[f"{roll}. His turn is over."]).triggers
    assert quest_of(A, notes=[f"{roll} and his turn is over."]).triggers


def test_a_wandering_monsters_weapon_is_told():
    quest = quest_of(notes=["Wandering monsters: 2 Orcs with bows"])
    assert for_the_table(quest) == ["2 Orcs with bows"]
