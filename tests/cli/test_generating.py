import re

import pytest

from undercroft import generate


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
        ("heroquest out.toml --pack nothing", 1, "unknown pack"),
        ("chess out.toml", 1, "unknown game 'chess'"),
        ("heroquest out.pdf", 1, "its ending must say what to write"),
        ("heroquest out.toml --length epic", 2, "medium"),
    ],
)
def test_what_cannot_be_done_is_said(undercroft, folder, call, status, words):
    ran = undercroft("generate", *call.split())
    assert (ran.status, words in ran.err, list(folder.glob("out.*"))) == (status, True, [])


def test_it_draws_on_a_pack_in_a_file_and_python_makes_the_same_quest(undercroft, folder):
    head = 'kind = "pack"\nformat = 1\ngame = "heroquest"\nid = "own"\nname = "Own"\n'
    (pack := folder / "own.toml").write_text(head + "[monsters.newt]\n")
    call = "generate heroquest a.toml --seed 3 --pack own.toml --new-board --json"
    made = undercroft(*call.split()).json
    text = (folder / "a.toml").read_text("utf-8")
    assert all(words in text for words in ('packs = ["own"]', '"own:newt"', "plan = "))
    assert undercroft("check", "a.toml", "--pack", "own.toml").status == 0
    scenario = generate("heroquest", seed=3, packs=pack, new_board=True, data=folder / "data")
    assert (scenario.name, scenario.start().round) == (made["name"], 1)
