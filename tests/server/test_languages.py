"""Each screen is served in a language of its own."""

import html
import json
import re
from contextlib import closing

import pytest

from tests.pseudo import Pseudo, accented, english_in, on_request
from tests.server import quests
from tests.server.folder import id_of
from tests.server.house import House
from tests.server.players import begin, start
from undercroft.server.data.store import Store


@pytest.fixture
def club(tmp_path):
    house = House(tmp_path, "table.test", language=on_request)
    yield house
    house.stop()


def foreign(device):
    device.site.cookies.set("language", "pseudo")
    return device


def shown(reply):
    text = re.sub(r"(?s)<script.*?</script>|<[^>]+>", " ", reply.text)
    return html.unescape(text).replace("Undercroft", "")


def test_two_screens_at_one_table_are_told_the_same_in_two_languages(club):
    game = start(club.site, quests.KEEPER)
    host, guest = club.sit(game), foreign(club.guest(game, "Ζωή")).sit(game)
    host.deed("correct", correction={"type": "SetHealth", "figure": "barbarian", "health": 3})
    guest.catch_up()
    assert host.log[-1].startswith("Correction: the host leaves")
    assert guest.log[-1].startswith(accented("Correction: the host leaves"))
    assert 'data-name="Barbarian"' in host.board["barbarian"] and len(host.log) == len(guest.log)
    assert guest.attempt("halt") == accented("You have no seat at this table.")
    assert [each.company["people"][0]["name"] for each in (host, guest)] == [
        "Host",
        accented("Host"),
    ]


def test_a_guest_joins_and_is_turned_away_in_his_own_language(club):
    game = start(club.site, quests.KEEPER)
    club.guest(game, "Ζωή")
    site, (link, _) = foreign(club.stranger()).site, club.links(game)
    form = site.get(link)
    (absent,) = re.findall(r'name="back" value="(\w+)"', form.text)
    pages = [form, *(site.post(link, data={"name": name}) for name in ("", "Ζωή", "Host"))]
    pages.append(site.post(link, data={"back": absent}))
    assert [each.status_code for each in pages] == [200, 400, 400, 400, 200]
    assert [english_in(shown(each).replace("Host", "")) for each in pages] == [[]] * 5
    assert accented("Wrong link") in site.get("/join/wrong").text
    assert accented("ask the host for a link") in site.get(game).text
    assert 'lang="el"' in form.text and 'lang="en-GB"' in club.stranger().site.get(link).text


def test_scripts_are_given_their_own_messages_and_no_others(club):
    game = start(club.site, quests.KEEPER)
    assert 'id="words"' not in club.site.get(game).text
    (data,) = re.findall(r'id="words">(.*?)</script>', foreign(club).site.get(game).text)
    words = json.loads(data)
    assert words["Roll for me"] == accented("Roll for me") and "Wrong link" not in words
    one, other = "{count} inch {way}", "{count} inches {way}"
    assert words[f"{one}|{other}"] == {"one": accented(one), "other": accented(other)}
    assert words["die face|skull"] == accented("skull")


def test_a_games_label_is_stored_as_a_message_and_read_in_any_language(club):
    game = begin(club.site, {"quest": "warcry/cinder-cross"})
    (label,) = Store(club.data).games().values()
    club.restart()
    with closing(Store(club.data).open_game(id_of(game))) as save:
        assert save.label.stage == label.stage and not isinstance(label.stage, str)
    assert html.escape(str(label.stage)) in club.site.get("/").text
    assert html.escape(Pseudo().text(label.stage)) in foreign(club).site.get("/").text
