import socket

import pytest
from websockets.exceptions import InvalidStatus

from tests.server import quests
from tests.server.players import start
from undercroft.core.files.problems import BadInput
from undercroft.server import serve


@pytest.mark.parametrize(
    ("host", "status"),
    [("127.0.0.1:8426", 200), ("[::1]:8426", 200), ("elsewhere.test", 403), ("[", 403)],
)
def test_only_our_own_host_names_are_answered(house, host, status):
    assert house.site.get("/static/shared/base.css", headers={"host": host}).status_code == status


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://localhost:81", "null"])
def test_another_site_can_neither_post_nor_sit_at_a_table(house, origin):
    game = start(house.site, quests.KEEPER)
    headers = {"origin": origin}
    assert house.site.post(f"{game}/remove", headers=headers).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        house.connect(game, origin)
    assert house.site.get(game).status_code == 200


def test_pages_may_load_nothing_from_elsewhere_and_run_nothing_inline(house):
    policy = house.site.get("/").headers["content-security-policy"]
    policy = policy.replace("img-src 'self' data:", "img-src 'self'")  # packs' pictures
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'none'")
    assert sources == {"'none'", "'self'"}


def test_a_busy_port_is_named_and_the_default_one_is_passed_over(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BadInput, match=f"{port}: the port is in use"):
            serve.listen("127.0.0.1", port)
        monkeypatch.setattr(serve, "DEFAULT_PORT", port)
        with serve.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] > port
