"""The host's pages in a language with no Latin letter."""

import re
from contextlib import closing
from html.parser import HTMLParser

import pytest

from tests.conformance.cases import translatable
from tests.packing import fen, head, zipped
from tests.pseudo import Pseudo, english_in
from tests.server import quests
from tests.server.folder import id_of, slay_and_leave
from tests.server.house import House
from tests.server.players import ALONE, add_quest, begin
from undercroft import games
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Store

KEEPER = re.sub('.*"orc".*', "", quests.KEEPER)  # a warning about a file may stay English
GAMES = tuple(translatable())
READ_OUT = ("aria-label", "placeholder", "data-confirm", "title", "alt")
# The product's name, files' names, and a library's own word on a damaged file.
NOT_WORDS = re.compile(r"Undercroft|\S+\.(?:toml|sqlite)|\(file is not a database\)")


class Reader(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.texts, self._tag = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self._tag = tag
        self.texts += [value for name, value in attributes if name in READ_OUT and value]

    def handle_data(self, data):
        self.texts += [data.strip()] * (self._tag != "script")


def left_in_english(reply):
    return {text for text in Reader(reply.text).texts if english_in(NOT_WORDS.sub("", text))}


@pytest.fixture
def house(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "GAMES", GAMES)
    pseudo = Pseudo()
    with closing(House(tmp_path, language=lambda _: pseudo)) as house:
        yield house


def test_a_household_with_something_of_everything(house):
    site, quest = house.site, add_quest(house.site, KEEPER)
    for files in (fen(), {"pack.toml": head("bog", "heroquest") + 'monsters.x.like = "orc"'}):
        site.post("/library", content=zipped(files)).raise_for_status()
    add_quest(site, KEEPER.replace("300", "20"))
    slay_and_leave(house.data, won := begin(site, {"quest": quest, **ALONE}))
    pages = [site.get("/")]
    (party,) = Parties(Store(house.data)).all()
    begin(site, {"quest": "heroquest/drowned-bell", "party": party})
    force = next(iter(games.ruleset("warcry").forces.built_in()))
    pages += [site.get(f"/builder/warcry?force={force}"), site.get("/builder/warcry")]
    pages += [
        site.get(f"/setup?quest={ref}&party={party}") for ref in (quest, "heroquest/drowned-bell")
    ]
    pages += [site.get(f"/parties/{party}/states"), site.get(f"/?restored={id_of(won)}")]
    for address in (won, f"/{quest}", f"/parties/{party}"):
        site.post(f"{address}/remove")
    pages.append(site.get("/bin"))
    assert {page.status_code for page in pages} == {200}
    assert set().union(*map(left_in_english, pages)) == set()


@pytest.mark.parametrize("game", GAMES)
def test_setting_up(house, game):
    first = next(iter(games.ruleset(game).scenarios.built_in()))
    assert (
        left_in_english(house.site.get(f"/setup?quest={game}/{first}").raise_for_status()) == set()
    )


@pytest.mark.parametrize(
    ("address", "form"),
    [
        ("/nowhere", None),
        ("/games/gone", None),
        ("/setup?quest=heroquest/gone", None),
        ("/setup?quest=library/gone", None),
        ("/parties/gone/states", None),
        ("/builder/warcry?force=gone", None),
        ("/bin/game/gone/restore", {}),
        ("/bin/pack/gone/restore", {}),
        ("/forces/gone/rename", {"name": " "}),
        ("/games", {"quest": "x" * 20_000}),
        ("/games", {"quest": "heroquest/drowned-bell", **ALONE, "seat.barbarian": ""}),
        ("/games", {"quest": "heroquest/drowned-bell", "seat.master": ""}),
        ("/games", {"quest": "heroquest/drowned-bell", "pack.404": "on"}),
        ("/builder/warcry", {"do": "save", "faction": "Ω"}),
    ],
)
def test_a_refusal(house, address, form):
    reply = house.site.get(address) if form is None else house.site.post(address, data=form)
    assert reply.is_client_error
    assert left_in_english(reply) == set()


def test_damaged_files(house):
    for name in ("library", "forces", "packs", "parties", "games/404"):
        (house.data / f"{name}.sqlite").write_bytes(b"junk" * 100)
    front, backup = house.site.get("/"), house.site.get("/backup")
    assert (front.text.count('class="fault"'), backup.status_code) == (5, 409)
    assert left_in_english(front) | left_in_english(backup) == set()
