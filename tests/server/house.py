"""The real server on a data folder and a port of its own, which it keeps over a restart."""

import threading
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
from websockets.sync.client import connect

from tests.server.players import Player
from undercroft.server.app import create_app
from undercroft.server.data.store import Store
from undercroft.server.gate.languages import english
from undercroft.server.gate.limits import LIMITS
from undercroft.server.serve import listen, web_server


class Device:
    """A browser's cookies, which outlast the server's restarts."""

    def __init__(self, house):
        self._house = house
        # Plain HTTP, so the certificates that httpx would be slow to load are not needed.
        self.site = httpx.Client(
            base_url=house.address, follow_redirects=True, trust_env=False, verify=False, timeout=30
        )
        house.devices.append(self)

    def connect(self, game, origin=None, watch=False, headers=()):
        address = f"{self._house.address.replace('http', 'ws')}{game}/socket{'?watch' * watch}"
        cookie = "; ".join(f"{name}={value}" for name, value in self.site.cookies.items())
        headers = dict(headers) | ({"cookie": cookie} if cookie else {})
        socket = connect(
            address, origin=origin, additional_headers=headers, proxy=None, max_queue=None
        )
        return Player(self._house.sockets.enter_context(socket))

    def sit(self, game, watch=False):
        player = self.connect(game, watch=watch)
        player.settle()
        return player


class House:
    """Whatever its `host`, it listens on loopback alone. As a device, it is the host's."""

    def __init__(self, data, host="127.0.0.1", limits=LIMITS, seeds=lambda: 1, language=english):
        self.data, self._port = data, 0
        self._settings = host, seeds, limits, language
        self.devices, self.sockets = [], ExitStack()
        self.start()
        own = Device(self)
        self.site, self.connect, self.sit = own.site, own.connect, own.sit
        if self.host_link != "/":
            self.site.get(self.host_link, follow_redirects=False)

    @property
    def address(self):
        return f"http://127.0.0.1:{self._port}"

    def start(self):
        listener = listen("127.0.0.1", self._port)
        self._port = listener.getsockname()[1]
        self.app = create_app(Store(self.data), *self._settings)
        self.host_link = self.app.state.host_path
        self._server = web_server(self.app, self._settings[2])
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()

    def halt(self):
        self.sockets.close()
        self._server.should_exit = True
        self._thread.join()

    def stop(self):
        self.halt()
        for device in self.devices:
            device.site.close()

    close = stop

    def restart(self):
        self.halt()
        self.start()

    def links(self, game, renew=False):
        """The paths for joining and for watching."""
        host = self.connect(game)
        invitation = host.until("invitation", "invite", renew=renew)
        host.socket.close()
        return [urlsplit(invitation[link]["url"]).path for link in ("join", "watch")]

    def stranger(self):
        return Device(self)

    def guest(self, game, name):
        device = Device(self)
        reply = device.site.post(self.links(game)[0], data={"name": name}, follow_redirects=False)
        assert reply.status_code == 303, reply.text
        return device
