import pytest

from tests.heroquest.scenario.examples import FULL, changed
from undercroft.games.heroquest.scenario.checker import check
from undercroft.games.heroquest.scenario.reader import read


def test_a_sound_quest_has_no_problems():
    assert check(read(FULL)) == []


@pytest.mark.parametrize(
    ("old", "new", "where", "cause"),
    [
        ('"Everything"', '" "', "name", "needs a name"),
        ('"Everything"', f'"{"x" * 201}"', "name", "the limit is 200"),
        ("[[4, 1]]", str([[4, 1]] * 501), "blocks", "the limit is 500"),
        ('"chaos-warrior"', '"gobin"', "monsters #1, kind", "did you mean 'goblin'?"),
        ('"chest"', '"sofa"', "pieces #2, kind", "unknown piece"),
        ('"dagger"', '"spoon"', "monsters #1, items", "unknown item"),
        ('["escape"]', '["feer"]', "monsters #2, spells", "unknown spell"),
        ('"rooms_only"', '"easy"', "options", "unknown option"),
        ('"spirit-blade"', '"dagger"', "needs", "unknown artifact"),
        ('id = "old-axe"', 'id = "dagger"', "things #1, id", "already"),
        (", escape = [7, 7]", "", "monsters #2", "needs a square"),
        ("[7, 1]", "[26, 1]", "monsters #1, at", "off the board"),
        ("#" * 26, "#" * 25, "map, row 18", "25 squares"),
        ("#" * 26, "", "map", "18 rows"),
        (".AAAAB", ".AAABB", "map, row 1", "[4, 1]"),
        ("b = [5, 2]", "b = [5, 3]", "doors #1", "not side by side"),
        ("b = [5, 2]", "b = [3, 2]", "doors #1", "in no wall"),
        ("a = [6, 3], b = [6, 4]", "a = [5, 2], b = [4, 2]", "doors #2", "already"),
        ("secret = true", "secret = true, open = true", "doors #2", "both"),
        ('"chest"', '"table"', "pieces #2", "crosses a wall"),
        ('"chest", at = [8, 8]', '"chest", at = [2, 2]', "pieces #2", "overlaps pieces #1"),
        ("[7, 1]", "[7, 18]", "monsters #1", "solid rock"),
        ("[7, 1]", "[4, 1]", "monsters #1", "blocked square"),
        ("[7, 1]", "[8, 8]", "monsters #1", "on furniture"),
        ("[7, 1]", "[8, 3]", "monsters #2", "already stands"),
        ("[7, 1]", "[1, 1]", "starts #1", "a figure is on the start"),
        ('"pit", at = [6, 6]', '"pit", at = [2, 1]', "starts #1", "a trap is on the start"),
        ("[[4, 1]]", "[[3, 1], [1, 2], [2, 2]]", "pieces #1", "blocked square"),
        ('"pit"', '"furniture"', "traps #1", "needs furniture"),
        ('"north"', '"south"', "treasure #1", "in front of"),
        ("area = [7, 2], ", "", "treasure #2", "either at"),
        ("at = [6, 2], ", "", "notes #1", "needs a square"),
        ("[[5, 8]]", "[[0, 0]]", "exit", "cannot be reached"),
        ("[8, 3]", "[20, 3]", "goals #1", "'Grask' cannot be reached"),
        ("[7, 7]", "[20, 3]", "goals #1", "escape square"),
        ('target = "Grask"', 'target = "Grusk"', "goals #1", "did you mean 'Grask'?"),
        ("gold = 5,", 'name = "Grask",', "goals #1", "2 monsters are named"),
        (', items = ["old-axe"]', "", "goals #2", "no treasure or monster holds"),
        ("[8, 5]", "[20, 3]", "goals #3", "'Odo' cannot be reached"),
        (", area = [6, 6]", "", "goals #4", "either at"),
        ("area = [6, 6]", "area = [20, 3]", "goals #4", "cannot be reached"),
        ("[7, 1]", "[20, 3]", "goals #6", "cannot be reached"),
        ('"clear"', '"clear", target = "Grask"', "goals #6", "takes no target"),
    ],
    ids=lambda value: value[:24],
)
def test_an_error_names_its_place_and_cause(old, new, where, cause):
    first = check(read(changed(old, new)))[0]
    assert (first.level, first.where) == ("error", where)
    assert cause in first.message


@pytest.mark.parametrize(
    ("start", "cause"),
    [("", "no start"), ("starts = [{ squares = [[0, 0]] }]\nblocks = [[2, 0], [0, 2]]", "no room")],
)
def test_the_heroes_need_somewhere_to_stand(start, cause):
    (problem,) = check(read(f'version = 1\ngame = "heroquest"\nname = "Bare"\n{start}'))
    assert problem.level == "error" and cause in problem.message


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("doors = [", "doors = [{ a = [4, 1], b = [5, 1] }, ", "A door leads nowhere."),
        ("area = [7, 2]", "area = [20, 3]", "Some treasure is where no hero can find it."),
        ("exit = [[5, 8]]", "", "The goal is to escape, but the exit is the start."),
    ],
)
def test_a_slip_is_only_a_warning(old, new, message):
    (problem,) = check(read(changed(old, new)))
    assert (problem.level, problem.message) == ("warning", message)


def test_a_misplaced_piece_hides_nothing_out_of_reach_and_is_blamed_once():
    def places(text):
        return [problem.where for problem in check(read(text)) if problem.level == "error"]

    far = changed("[8, 5]", "[20, 3]")
    assert places(far.replace("[7, 1]", "[7, 18]")) == ["monsters #1", "goals #3"]
    assert places(far.replace("area = [7, 2], ", "")) == ["treasure #2", "goals #3"]
    assert {each.level for each in check(read(changed("[8, 3]", "[20, 3]")))} == {"error"}


def test_a_misspelt_word_hides_nothing_out_of_reach_and_is_blamed_once():
    text = changed("[8, 5]", "[20, 3]")
    for right, slip in {
        "stairs": "stiars",
        "chaos-warrior": "chaos-worrier",
        "dagger": "dager",
    }.items():
        text = text.replace(f'"{right}"', f'"{slip}"')
    places = [problem.where for problem in check(read(text))]
    assert places == ["pieces #1, kind", "monsters #1, kind", "monsters #1, items", "goals #3"]


def test_one_of_a_thing_is_not_called_several():
    def message(plan):
        return check(read(f'version = 1\ngame = "heroquest"\nname = "Bare"\nmap = "{plan}"'))[
            0
        ].message

    assert message("..").startswith("it has 1 row,")
    assert message(". " * 19).startswith("it has 1 square,")
