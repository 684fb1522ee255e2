import re

import pytest


def test_a_drawn_seed_is_printed_and_makes_the_same_quest_again(undercroft, folder):
    seed = re.search(
        r"seed (\d+), medium, normal", undercroft("generate", "heroquest", "a.toml").out
    )
    again = undercroft("generate", "heroquest", "--seed", seed[1], "b.toml", "--json").json
    assert (folder / "a.toml").read_bytes() == (folder / "b.toml").read_bytes()
    checked = undercroft("check", "b.toml", "--json").json
    assert (checked["quests"][0]["name"], checked["problems"]) == (again["name"], [])


def test_a_file_is_replaced_only_when_forced(undercroft, folder):
    (folder / "mine.html").write_text("precious")
    call = [
        "generate",
        "heroquest",
        "--seed",
        "1",
        "--length",
        "Short",
        "--difficulty",
        "hard",
        "mine.html",
    ]
    assert undercroft(*call).status == 1
    assert (folder / "mine.html").read_text() == "precious"
    assert "short, hard" in undercroft(*call, "--force").out
    assert "For the players" in (folder / "mine.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("call", "status", "words"),
    [
        ("warcry out.toml", 1, "has no generator; there is one for heroquest"),
        ("chess out.toml", 1, "unknown game 'chess'"),
        ("heroquest out.pdf", 1, "its ending must say what to write"),
        ("heroquest out.toml --length epic", 2, "medium"),
    ],
)
def test_what_cannot_be_done_is_said(undercroft, folder, call, status, words):
    ran = undercroft("generate", *call.split())
    assert (ran.status, words in ran.err, list(folder.glob("out.*"))) == (status, True, [])
