"""Each library at work in the product. `./check lowest` runs this with their lowest versions."""

import base64
import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.lab.plans import QUEST, cellar, findings, studied
from tests.packing import fen, zipped
from tests.server.delves import CRYPT
from tests.server.house import Device, House
from tests.server.players import add_quest, begin, start
from undercroft import games
from undercroft.formats import exporting
from undercroft.lab.cluster import Cluster

COMMAND = [sys.executable, "-m", "undercroft"]
SHORT = {"heroquest": QUEST, "advanced": CRYPT}  # of the rest, the first built-in one will do

each_game = pytest.mark.parametrize("game", games.GAMES)


def scenario(game):
    scenarios = games.ruleset(game).scenarios
    return SHORT.get(game) or scenarios.write(next(iter(scenarios.built_in().values())))


@pytest.fixture
def undercroft(tmp_path):
    def run(*arguments):
        command = [*COMMAND, *arguments, "--data=data"]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    return run


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    serve = [*COMMAND, "--port=0", "--no-browser", f"--data={tmp_path_factory.mktemp('data')}"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server, ExitStack() as stack:
        stack.callback(server.terminate)
        address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
        assert address, "the server did not start"
        device = Device(SimpleNamespace(address=address[0], devices=[], sockets=stack))
        stack.callback(device.site.close)
        yield device


def test_the_command_gives_help(undercroft):
    assert "--games" in undercroft("playtest", "--help")


@each_game
def test_the_command_plays_a_game_and_reports_on_it(undercroft, tmp_path, game):
    (tmp_path / "quest.toml").write_text(scenario(game), encoding="utf-8")
    told = json.loads(
        undercroft("playtest", "quest.toml", "--games=1", "--json", "--report=r.html")
    )
    assert (told["games"], told["unfinished"]) == (1, 0)
    assert "<svg" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_the_command_writes_a_quest_that_it_reads_back(undercroft):
    undercroft("convert", "heroquest/drowned-bell", "bell.xml")
    assert json.loads(undercroft("check", "bell.xml", "--json"))["quests"][0]["playable"]


@each_game
def test_a_game_is_played_to_its_end_over_the_socket_and_exported(browser, game):
    path = begin(browser.site, {"quest": add_quest(browser.site, scenario(game))})
    player = browser.sit(path)
    assert player.until("advice", "hint")["type"] == "advice"
    for place in player.company["places"]:
        if not place["level"]:
            player.deed("hand", seat=place["seat"], level="standard")
    assert player.update["ending"]
    for page in (path, f"{path}/replay", "/", f"/rules/{game}", f"/odds/{game}"):
        browser.site.get(page).raise_for_status()
    saved = browser.site.get(f"{path}/export").raise_for_status().content
    assert browser.site.post("/library?name=a.undercroft", content=saved).json()["game"]


@each_game
def test_a_scenario_is_exported_in_every_form(browser, game):
    quest = {"quest": add_quest(browser.site, scenario(game))}
    for form in exporting.forms_of(games.ruleset(game)):
        reply = browser.site.get(f"/export/{form}", params=quest).raise_for_status()
        if form == "vtt":
            assert base64.b64decode(reply.json()["image"]).startswith(b"\x89PNG")
        else:
            assert re.search("The Cellar|The Short Crypt|Cinder Cross", reply.text)


def test_a_packs_picture_reaches_the_set_up_page(browser):
    browser.site.post("/library", content=zipped(fen())).raise_for_status()
    assert "data:image/webp" in browser.site.get("/setup?quest=warcry/fen:shallows").text


def test_a_shared_table_has_a_code_to_scan(tmp_path):
    with closing(House(tmp_path, "0.0.0.0")) as house:
        invitation = house.connect(start(house.site, QUEST)).until("invitation", "invite")
    assert "<svg" in invitation["watch"]["qr"] or not invitation["join"]  # with no network


def test_a_socket_that_answers_no_ping_is_dropped(tmp_path):
    with closing(House(tmp_path)) as house:
        game, address = start(house.site, QUEST), urlsplit(house.address)
        config = house._server.config
        assert config.ws_ping_interval and config.ws_ping_timeout
        config.ws_ping_interval = config.ws_ping_timeout = 0.1
        with socket.create_connection((address.hostname, address.port), timeout=15) as line:
            line.sendall(
                f"GET {game}/socket HTTP/1.1\r\nHost: {address.netloc}\r\n"
                "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
            )
            with line.makefile("rb") as until_closed:
                assert until_closed.read().startswith(b"HTTP/1.1 101")


def test_a_cluster_plays():
    from distributed import LocalCluster

    small = {"n_workers": 1, "threads_per_worker": 1, "processes": False, "protocol": "tcp"}
    with (
        LocalCluster(**small, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        closing(Cluster(cluster.scheduler_address)) as crew,
    ):
        assert findings(studied(cellar(2), crew)) == findings(studied(cellar(2)))


@each_game
def test_an_agent_takes_steps(game):
    from undercroft.rl import env

    first = next(iter(games.ruleset(game).scenarios.built_in()))
    table, steps = env(f"{game}/{first}", max_steps=5), 0
    table.reset(seed=1)
    for agent in table.agent_iter():
        seen, _, over, cut, _ = table.last()
        table.step(None if over or cut else table.action_space(agent).sample(seen["action_mask"]))
        steps += 1
    assert steps > 5 and not table.agents


def test_a_wheel_is_built(tmp_path):
    from hatchling.builders.wheel import WheelBuilder

    builder = WheelBuilder(str(Path(__file__).parents[1]))
    (wheel,) = builder.build(directory=str(tmp_path), versions=["standard"])
    assert Path(wheel).stat().st_size
