import pytest


def test_a_quest_goes_out_and_comes_back(undercroft, folder):
    ran = undercroft("convert", "cellar.toml", "out.XML")
    assert (ran.status, "- the goals, except as prose" in ran.out) == (0, True)
    assert undercroft("convert", "out.XML", "back.toml", "--json").json["lost"] == []
    before, after = undercroft("check", "cellar.toml", "back.toml", "--json").json["quests"]
    assert (before["monsters"], before["doors"]) == (after["monsters"], after["doors"])


def test_no_file_is_overwritten_unasked(undercroft, folder):
    (folder / "mine.html").write_text("precious")
    before = sorted(folder.iterdir())
    ran = undercroft("convert", "cellar.toml", "mine.html")
    assert (ran.status, "--force" in ran.err) == (1, True)
    assert undercroft("convert", "astray.toml", "mine.html", "--force").status == 1
    assert (folder / "mine.html").read_text() == "precious"
    assert undercroft("convert", "cellar.toml", "mine.html", "--force").status == 0
    assert "The Cellar" in (folder / "mine.html").read_text("utf-8")
    assert sorted(folder.iterdir()) == before


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("cellar.toml out.pdf", ".uvtt (Universal VTT)"),
        ("burrow.toml out.xml", "Advanced HeroQuest cannot be written as HeroScribe"),
        ("cellar.toml nowhere/out.toml", "cannot be written"),
        ("cellar.toml out.uvtt --board 2", "it has 1 board"),
        ("ashen-watch out.html", "only to .toml"),
    ],
)
def test_what_cannot_be_done_is_said(undercroft, folder, call, words):
    ran = undercroft("convert", *call.split())
    assert (ran.status, words in ran.err, list(folder.glob("out.*"))) == (1, True, [])
