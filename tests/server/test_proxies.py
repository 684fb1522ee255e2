"""A request that has been forwarded may come from anybody."""

import re

import pytest

from tests.server import quests
from tests.server.players import start

HEADERS = """Forwarded X-Forwarded-For X-Forwarded-Host X-Forwarded-Proto X_Forwarded_For X-Real-IP
Via CF-Connecting-IP CF-Ray True-Client-IP X-Client-IP X-Original-Host Fly-Client-IP CDN-Loop
Tailscale-User-Login Ngrok-Trace-Id X-Envoy-External-Address""".split()  # noqa: SIM905


def test_no_forwarded_request_is_the_hosts_without_a_token(house):
    game = start(house.site, quests.KEEPER)
    for name in HEADERS:
        headers = {name: "127.0.0.1"}
        assert house.site.get("/", headers=headers).status_code == 403, name
        assert house.site.post(f"{game}/remove", headers=headers).status_code == 403, name
        assert house.connect(game, headers=headers).receive()["type"] == "closed", name
    assert house.site.get("/", headers={"via": ""}).status_code == 403
    assert house.site.get(game).status_code == 200


@pytest.mark.parametrize(
    "proxy",
    [
        {"host": "games.test", "x-forwarded-for": "192.0.2.1"},
        {"x-forwarded-host": "games.test"},
        {"forwarded": 'for=192.0.2.1;host="games.test";proto=https'},
    ],
)
def test_the_link_in_the_terminal_lets_the_host_in_through_a_proxy(house, caplog, proxy):
    game, device = start(house.site, quests.KEEPER), house.stranger()
    device.site.headers.update(proxy)
    barred = [device.site.get("/") for _ in range(2)]
    (link,) = re.findall(r"/host/\S+", caplog.text)
    assert [(each.status_code, link in each.text) for each in barred] == [(403, False)] * 2
    assert device.site.get(link).url.path == "/"
    form = {"quest": "heroquest/drowned-bell"}
    for origin, status in [("https://elsewhere.test", 403), ("https://games.test", 200)]:
        reply = device.site.post("/games", data=form, headers={"origin": origin})
        assert reply.status_code == status
    player = device.connect(game, "https://games.test", headers={"x-forwarded-host": "games.test"})
    player.settle()
    assert player.company["you"] == "host"
