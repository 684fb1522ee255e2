"""What a shared server lets strangers, guests and televisions do."""

import re

import ifaddr
import pytest
from starlette.routing import Mount, WebSocketRoute

from tests.server import quests
from tests.server.players import ALONE, add_quest, begin, start
from undercroft.server.gate import links

ANYONES = {
    "/answer/{token}",
    "/rules/{ruleset}",
    "/host/{token}",
    "/join/{token}",
    "/watch/{token}",
}
GUESTS = {
    "/games/{game}",
    "/games/{game}/rules",
    "/games/{game}/replay",
    "/games/{game}/replay/reel",
    "/games/{game}/replay/stops/{stop:int}",
}


def files(house):
    return {path: path.read_bytes() for path in house.data.rglob("*.sqlite")}


def test_every_route_is_the_hosts_unless_it_is_listed_here(shared):
    own, other = start(shared.site, quests.KEEPER), start(shared.site, quests.CELLAR)
    guest, television, stranger = shared.guest(own, "Anna"), shared.stranger(), shared.stranger()
    television.site.get(shared.links(own)[1])
    shared.restart()  # so that no table is open, and the files are still
    before, walked = files(shared), set()
    for route in shared.app.routes:
        if isinstance(route, Mount | WebSocketRoute):
            assert route.path in ("/static", "/games/{game}/socket")
            continue
        walked.add(route.path)
        for device, game in [(guest, own), (guest, other), (television, own), (stranger, own)]:
            path = re.sub(r"\{\w+:int\}", "0", route.path).replace("{ruleset}", "heroquest")
            path = re.sub(r"\{\w+\}", game.split("/")[-1], path)
            for method in route.methods - {"HEAD"}:
                reply = device.site.request(method, path, follow_redirects=False)
                if route.path in ANYONES:
                    assert (reply.status_code in (200, 404), reply.cookies) == (True, {})
                elif route.path in GUESTS and game == own and device is not stranger:
                    assert (method, reply.status_code) == ("GET", 200), path
                elif path == "/" and device is guest:
                    assert reply.headers["location"] == own
                else:
                    assert reply.status_code == 403, (method, path)
    assert "Only the host" in guest.site.get(f"{own}/export").text
    barred = stranger.site.get(f"{own}/export").text
    assert "ask the host for a link" in barred
    assert "Back to" not in barred  # the front page is barred too
    assert walked > ANYONES | GUESTS | {"/"}
    assert files(shared) == before
    for device, game in [(guest, other), (television, other), (stranger, own)]:
        assert device.connect(game).receive()["type"] == "closed"


def test_the_hosts_link_becomes_a_cookie_that_outlasts_a_restart(shared):
    phone, link = shared.stranger(), shared.host_link
    assert phone.site.get("/").status_code == 403
    assert phone.site.get(link[:-1]).status_code == 404
    reply = phone.site.get(link, follow_redirects=False)
    assert (reply.headers["location"], "httponly" in reply.headers["set-cookie"].lower()) == (
        "/",
        True,
    )
    shared.restart()
    assert (shared.host_link, phone.site.get("/").status_code) == (link, 200)


def test_one_kind_of_link_does_not_open_another_and_no_export_holds_one(shared):
    game = start(shared.site, quests.KEEPER)
    shared.guest(game, "Anna").sit(game).take("barbarian")
    join, watch = (link.split("/")[-1] for link in shared.links(game))
    site = shared.stranger().site
    for path in (f"/join/{watch}", f"/host/{join}", f"/watch/{join}"):
        assert site.get(path).status_code == 404
    assert site.get(f"/watch/{watch.upper()}").url.query == b"watch"
    kept = b"".join(path.read_bytes() for path in shared.data.glob("games/*"))
    assert not [word for word in (join, watch, "Anna") if word.encode() in kept]


def test_renewed_links_shut_out_televisions_and_newcomers_but_not_guests(shared):
    game = start(shared.site, quests.KEEPER)
    guest, television, (join, watch) = (
        shared.guest(game, "Anna"),
        shared.stranger(),
        shared.links(game),
    )
    television.site.get(watch)
    watcher = television.sit(game)
    assert not {join, watch} & set(shared.links(game, renew=True))
    assert "renewed" in watcher.receive()["reason"]
    assert (television.site.get(game).status_code, television.site.get(join).status_code) == (
        403,
        404,
    )
    assert guest.sit(game).company["you"]


@pytest.mark.parametrize(
    ("name", "fault"), [(" \t", "Give a name"), ("x" * 25, "at most 24"), ("HOST", "has that name")]
)
def test_a_guest_needs_a_name_of_his_own(shared, name, fault):
    join = shared.links(start(shared.site, quests.KEEPER))[0]
    reply = shared.stranger().site.post(join, data={"name": name})
    assert (reply.status_code, fault in reply.text, reply.cookies) == (400, True, {})


def test_the_host_may_bring_guests_and_televisions_to_any_other_game(shared):
    game, other, third = (start(shared.site, quests.KEEPER) for _ in range(3))
    device, television = shared.guest(game, "Anna"), shared.stranger()
    television.site.get(shared.links(game)[1])
    anna, watcher = device.sit(game).take("barbarian"), television.sit(game)
    assert "Only the host" in anna.until("denied", "bring", wanted=True)["refusal"]["reason"]
    host = shared.sit(third)
    assert host.company["left_behind"].startswith("Anna and the television are still at")
    host.send("bring", wanted=False)
    assert (host.catch_up().company["left_behind"], device.site.get(third).status_code) == ("", 403)
    shared.sit(game)
    shared.sit(other).send("bring", wanted=True)
    assert anna.until("moved", "ping")["path"] == other
    assert television.site.get(watcher.until("moved", "ping")["path"]).url.path == other
    anna = device.sit(other)
    assert anna.place("barbarian")["holder"] == anna.company["you"]
    assert shared.sit(game).company["left_behind"].startswith("Anna is still at")


def test_a_host_whose_heroes_are_all_taken_by_those_he_brings_is_not_shown_the_map(shared):
    game = start(shared.site, quests.KEEPER)
    shared.guest(game, "Anna").sit(game).take("barbarian")
    shared.sit(game)
    host = shared.sit(start(shared.site, quests.KEEPER, {**ALONE, "seat.master": "person"}))
    board = dict(host.board)
    host.send("bring", wanted=True)
    assert host.catch_up().update["pass_to"] == "Dark Master"
    assert host.board.keys() <= board.keys()


def test_a_television_has_the_invitation_only_while_the_host_shows_it(shared):
    game, television = start(shared.site, quests.KEEPER), shared.stranger()
    join, watch = shared.links(game)
    television.site.get(watch)
    host, watcher = shared.sit(game), television.sit(game)
    assert (host.catch_up().company["televisions"], join in str(watcher.received)) == (1, False)
    host.send("post", on=True)
    host.catch_up()
    assert watcher.catch_up().company["poster"]["url"].endswith(join)
    host.send("post", on=False)
    host.catch_up()
    assert watcher.catch_up().company["poster"] is None


def test_guests_and_their_seats_follow_the_host_to_the_next_quest(shared):
    game = start(shared.site, quests.KEEPER)
    device, join = shared.guest(game, "Anna"), shared.links(game)[0]
    anna, library = device.sit(game).take("barbarian"), add_quest(shared.site, quests.CELLAR)
    shared.sit(game).deed("correct", correction={"type": "EndGame", "winner": "heroes"})
    assert anna.catch_up().update["ending"]["others"] == []
    onward = begin(shared.site, {"after": game.split("/")[-1], "quest": library})
    assert anna.receive() == {"type": "moved", "path": onward}
    anna = device.sit(onward)
    assert anna.place("barbarian")["holder"] == anna.company["you"]
    assert device.site.get(join).url.path == onward


def test_the_terminals_link_waits_for_the_host_and_lasts_until_he_renews(shared):
    link, site = shared.app.state.join_path, shared.stranger().site
    game = start(shared.site, quests.KEEPER)
    assert ("refresh" in site.get(link).headers, site.get(game).status_code) == (True, 403)
    shared.sit(game)
    assert site.post(link, data={"name": "Anna"}).url.path == game
    shared.links(game, renew=True)
    assert shared.stranger().site.get(link).status_code == 404


def test_with_sharing_off_the_invitation_says_how_to_turn_it_on(house):
    invitation = house.sit(start(house.site, quests.KEEPER)).ask("invite")
    assert (invitation["join"], "--lan" in invitation["note"]) == (None, True)


def test_the_link_names_the_home_network_and_its_code_has_no_style(monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.20", ("fe80::1", 0, 2)]
    adapters = [ifaddr.Adapter("a", "a", [ifaddr.IP(each, 24, "a") for each in addresses])]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    address = links.origin(links.outward("0.0.0.0"), 8426)
    assert address == "http://192.168.1.20:8426"
    code = links.svg_code(address)
    assert (code.startswith("<svg viewBox"), "style" in code) == (True, False)


def test_a_guest_is_not_told_where_the_host_keeps_a_damaged_game(shared):
    game = start(shared.site, quests.KEEPER)
    guest = shared.guest(game, "Anna")
    shared.restart()
    (shared.data / f"{game[1:]}.sqlite").write_bytes(b"not a database" * 100)
    assert f"{game[1:]}.sqlite" in shared.site.get("/").text
    for path in (game, f"{game}/replay", f"{game}/replay/reel"):
        said = guest.site.get(path).text
        assert "damaged" in said and str(shared.data) not in said, path
