"""The order of a book, and its editions, by names that were made up for these tests."""

import pytest

from undercroft.formats.book import order
from undercroft.formats.book.order import Leaf


def arranged(*files):
    """Each is a path, or a path and a title. Editions come back joined by a slash."""
    pairs = [each if isinstance(each, tuple) else (each, each) for each in files]
    return [
        (series.name, ["/".join(each.title for each in editions) for editions in series.quests])
        for series in order.arranged(Leaf(*pair) for pair in pairs)
    ]


@pytest.mark.parametrize(
    "names",
    [
        ["1 Well", "2 Attic", "10 Moat"],
        ["Quest 1 - Well", "quest_02 Attic", "Q10 Moat"],
        ["Mill-01-The 9 Keys", "Mill-02-Attic", "Mill-10-Moat"],
        ["Prologue", "1. Well", "2. Attic", "Epilogue"],
        ["Prologue", "Mill 1", "Mill 2", "Finale"],
        ["Mill 1", "Mill 2a", "Mill 2b", "Mill 3"],
        ["1-2 Well", "1-10 Attic", "2-1 Moat"],
        ["Mill Part I", "Mill Part IV", "Mill Part V", "Mill Part IX"],
        ["Chapter One", "Chapter Two", "Chapter Three", "Chapter Four"],
        ["Well 1", "Moat 2", "Attic 3"],
        ["Mill (1)", "Mill (2)", "Mill (10)"],
        ["Mill-01-Well", "9f3c2a-Mill-02-Attic", "Mill-03-Moat"],
        ["Attic", "Follow Us", "Take It"],
    ],
)
def test_numbers_in_file_names_give_the_order(names):
    titles = [*"qwert"[: len(names)]]
    files = [(f"{name}.xml", title) for name, title in zip(names, titles, strict=True)]
    assert arranged(*reversed(files)) == [("", titles)]


def test_numbers_in_titles_serve_where_files_have_none():
    files = ("a.xml", "Quest 3: Moat"), ("b.xml", "Quest 1: Well"), ("c.xml", "Quest 2: The 7 Keys")
    assert arranged(*files) == [("", ["Quest 1: Well", "Quest 2: The 7 Keys", "Quest 3: Moat"])]


def test_a_file_of_several_goes_by_its_dates_unless_its_titles_are_numbered():
    def titles(*given):
        leaves = [Leaf("a.hqb", title, n, made) for n, (title, made) in enumerate(given, 1)]
        return [each.title for (each,) in order.arranged(leaves)[0].quests]

    assert titles(("C", "2021-09"), ("A", "2021-01"), ("B", "2021-05")) == ["A", "B", "C"]
    assert titles(("2. B", "2021-01"), ("1. A", "2021-05")) == ["1. A", "2. B"]
    assert titles(("B", ""), ("B", ""), ("A", "")) == ["B", "B", "A"]


def test_an_author_who_names_the_next_quest_is_followed():
    leaves = [
        Leaf("a.toml", "A"),
        Leaf("b.toml", "B", sequels=["a"]),
        Leaf("c.toml", "C", sequels=["b"]),
    ]
    assert [each.title for (each,) in order.arranged(leaves)[0].quests] == ["C", "B", "A"]


def test_several_series_are_kept_apart_with_a_basic_set_first_and_strays_last():
    assert arranged(
        ("Stray.xml", "s"),
        ("OldMill-02.xml", "m2"),
        ("OldMill-01.xml", "m1"),
        ("ZBase-01.xml", "b1"),
        ("ZBase-02.xml", "b2"),
        ("Fen/2.xml", "f2"),
        ("Fen/1.xml", "f1"),
    ) == [("Z Base", ["b1", "b2"]), ("Fen", ["f1", "f2"]), ("Old Mill", ["m1", "m2"]), ("", ["s"])]


@pytest.mark.parametrize(
    "form",
    ["{n} Mill_{e}.xml", "{n} Mill ({e}).xml", "{e}/{n}.xml", "Mill {e}/{n}.xml", "{e}-{n}.xml"],
)
def test_editions_stand_side_by_side_whatever_their_titles(form):
    files = [(form.format(n=n, e=e), f"{e}{n}") for e in ("US", "EU") for n in (2, 1)]
    assert arranged(*files) == [("", ["EU1/US1", "EU2/US2"])]


def test_copies_and_regions_are_told_apart():
    leaves = [
        Leaf("Well (1).xml", "Well", region="USA"),
        Leaf("Well.xml", "Well", region="Europe"),
        Leaf("Yard.xml", "Yard", region="USA"),
    ]
    well, yard = order.arranged(leaves)[0].quests
    assert [order.edition(each, well) for each in well] == ["EU", "US"]
    assert order.edition(yard[0], yard) == ""
