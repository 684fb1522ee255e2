import pytest

from undercroft import games
from undercroft.server.playtests import changes

QUEST = """
version = 1
game = "heroquest"
name = "The Cellar"
blocks = [[0, 5]]
pieces = [{ kind = "stairs", at = [1, 1] }, { kind = "table", at = [5, 1] }]
doors = [{ a = [4, 2], b = [5, 2] }]
traps = [{ kind = "pit", at = [0, 7] }]
monsters = [{ kind = "orc", at = [7, 2] }, { kind = "orc", at = [20, 15] }]
treasure = [{ area = [22, 15], gold = 70 }]
passages = [{ a = { board = 1, at = [4, 3] }, b = { board = 2, at = [2, 2] } }]

[[boards]]
monsters = [{ kind = "mummy", at = [3, 2] }]
"""
MAP = """
version = 1
game = "warcry"
name = "The Yard"
terrain.walls = [[2, 2, 8, 3]]
terrain.doors = [{ area = [4, 2, 6, 3] }]
"""


def told(*edits, game="heroquest", before=QUEST):
    ruleset, after = games.ruleset(game), before
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        after = after.replace(old, new)
    return changes.between(ruleset, *map(ruleset.scenarios.read, (before, after)))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[7, 2]", "[8, 3]", "Moved: Orc at [8, 3] (from [7, 2])"),
        ("[7, 2]", "[8, 3], body = 4", "Moved: Orc at [8, 3] (from [7, 2]; Body 4)"),
        ("[7, 2]", '[7, 2], name = "Grask"', "Changed: Grask at [7, 2] (Name)"),
        ("[3, 2]", "[3, 3]", "Moved: Mummy at [3, 3] (from [3, 2])"),
        ("[5, 1]", "[6, 1]", "Moved: Table at [6, 1] (from [5, 1])"),
        ("[0, 5]", "[0, 6]", "Moved: Blocked square at [0, 6] (from [0, 5])"),
        ("[0, 7]", "[0, 8]", "Moved: Pit trap at [0, 8] (from [0, 7])"),
        ("[4, 2], b = [5, 2]", "[4, 1], b = [5, 1]", "Moved: Door at [4, 1] (from [4, 2])"),
        ("[22, 15]", "[2, 15]", "Moved: 70 gold at [2, 15] (from [22, 15])"),
        ("[2, 2]", "[2, 3]", "Moved: Passage between boards 1 and 2 (from [2, 2])"),
    ],
)
def test_one_edit_is_one_line(old, new, words):
    assert told(old, new) == [words]


def test_each_of_two_alike_is_taken_to_have_gone_the_shorter_way():
    assert told("[7, 2]", "[21, 15]", "[20, 15]", "[7, 4]") == [
        "Moved: Orc at [21, 15] (from [20, 15])",
        "Moved: Orc at [7, 4] (from [7, 2])",
    ]


def test_a_monster_may_move_to_another_board():
    orc = '{ kind = "orc", at = [7, 2] }, '
    assert told(orc, "", '{ kind = "mummy"', orc + '{ kind = "mummy"') == [
        "Moved: Orc at [7, 2] (from [7, 2] on board 1 to board 2)"
    ]


def test_another_kind_is_another_monster():
    assert told("mummy", "zombie") == ["Added: Zombie at [3, 2]", "Removed: Mummy at [3, 2]"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("2, 2, 8, 3", "3, 2, 9, 3", ["Moved: Wall, 6 by 1, at [3, 2] (from [2, 2])"]),
        ("4, 2, 6, 3", "4.5, 2, 6.5, 3", ["Moved: Door, 2 by 1, at [4.5, 2] (from [4, 2])"]),
        ("8, 3", "9, 3", ["Resized: Wall, 7 by 1, at [2, 2] (was wall, 6 by 1, at [2, 2])"]),
        (
            "2, 2, 8, 3",
            "9, 9, 10, 12",
            ["Added: Wall, 1 by 3, at [9, 9]", "Removed: Wall, 6 by 1, at [2, 2]"],
        ),
    ],
)
def test_a_map_s_terrain_moves_too(old, new, words):
    assert told(old, new, game="warcry", before=MAP) == words
