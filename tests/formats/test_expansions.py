"""The packs that ship beside each game's base pack."""

import re
import subprocess
import sys
from collections import Counter

import pytest

import undercroft
from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.draw import expansion_art, symbols
from undercroft.formats import built_in
from undercroft.formats.pack import reader
from undercroft.server.data.pack_library import PackFinder, PackLibrary

HEROQUEST = games.ruleset("heroquest")
KINDS = [games.ruleset(game).content.kind for game in games.GAMES]
HEAD = 'kind = "pack"\nformat = 1\ngame = "heroquest"\nname = "Mine"\n'


def own_pack(text):
    return reader.read({"pack.toml": (HEAD + text).encode()})[0]


def test_a_base_game_reads_no_expansion():
    program = """
import sys
sys.addaudithook(lambda event, args: event == "open" and print(args[0]))
import undercroft
undercroft.load("gnawed-vault").start()
undercroft.load("drowned-bell").start()
"""
    opened = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "packs/base/" in opened and "packs/ebb" not in opened


@pytest.mark.parametrize("game", ["heroquest", "advanced"])
def test_an_expansion_is_off_until_it_is_wanted_and_then_goes_with_the_scenario(game):
    ruleset = games.ruleset(game)
    first = next(iter(ruleset.scenarios.built_in().values()))
    assert [each.head.id for each in ruleset.for_scenario(first).catalogue.packs] == ["base"]
    (copy,) = ruleset.with_packs(first, [], ["ebb"]).sources
    assert copy.head.name == "The Long Ebb"
    assert ruleset.for_packs([copy]).catalogue.packs[1:] == (copy,)


def test_every_scenario_of_an_expansion_is_listed_last_and_checks_without_a_warning():
    ids = [id_ for id_, _, _ in built_in.of_expansions()]
    assert undercroft.scenarios() == [*(id_ for id_, _, _ in games.scenarios()), *ids]
    assert {id_: built_in.find(id_).problems for id_ in ids} == {id_: [] for id_ in ids}


def test_expansions_art_can_share_a_page_with_every_games():
    own = [symbols.inside(games.ruleset(game).art) for game in games.GAMES]
    more = [symbols.inside(f) for kind in KINDS for each in kind.expansions() for f in each.art]
    ids = re.findall(r' id="([^"]+)"', "".join([symbols.inside(symbols.COMMON), *own, *more]))
    assert [id_ for id_, count in Counter(ids).items() if count > 1] == []


@pytest.mark.parametrize("game", ["heroquest", "advanced"])
def test_a_page_with_an_expansion_on_has_every_picture_that_it_names(game):
    ruleset = games.ruleset(game)
    bound = ruleset.for_packs(ruleset.packs_among([], ["ebb"]))
    page, catalogue = symbols.of(bound), bound.catalogue
    named = {art for e in catalogue.of_packs() if ":" in e.id for art in catalogue.drawn_as(e.art)}
    named |= set(re.findall(r'(?:url\(|href=")#([^")]+)', page))
    assert named - {""} - set(re.findall(r' id="([^"]+)"', page)) == set()


def test_a_users_pack_may_borrow_a_picture_and_its_page_gets_only_that(monkeypatch):
    drawn = {
        "gull": '<symbol id="gull"><use href="#wing"/></symbol>',
        "wing": '<path id="wing"/>',
        "crab": '<symbol id="crab"/>',
    }
    monkeypatch.setattr(expansion_art, "drawings", lambda _: drawn)
    pack = own_pack('id = "mine"\n[monsters.a]\nlike = "orc"\nart = "gull"\ncolour = "#102030"')
    page = symbols.of_packs(HEROQUEST.for_packs([pack.source]).catalogue)
    assert [id_ for id_ in drawn if f'id="{id_}"' in page] == ["gull", "wing"]


def test_a_users_pack_may_need_an_expansion():
    pack = own_pack('id = "mine"\nneeds = ["ebb"]\n[monsters.a]\nlike = "orc"')
    assert reader.checked(pack, []).playable
    assert [s.head.id for s in HEROQUEST.packs_among([pack.source], ["mine"])] == ["ebb", "mine"]


def test_a_users_pack_with_an_expansions_id_never_takes_its_place(tmp_path):
    pack = own_pack('id = "ebb"\n[monsters.a]\nlike = "orc"')
    with pytest.raises(BadInput, match="clashes with the built-in pack"):
        reader.checked(pack, [])
    PackLibrary(tmp_path).add(pack)  # as a backup might bring it
    assert "clashes with the built-in pack" in PackLibrary(tmp_path).kept()[0].cause
    (tmp_path / "ebb.toml").write_text(pack.source.texts[0][1])
    finder = PackFinder(tmp_path)
    finder.meet([str(tmp_path / "ebb.toml")])
    assert finder.source("ebb", HEROQUEST).head.name == "The Long Ebb"
