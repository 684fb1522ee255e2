"""The real server on a data folder and a port of its own, which it keeps over a restart."""

import threading
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

from tests.server.players import Player
from undercroft.server.app import create_app
from undercroft.server.serve import listen, web_server
from undercroft.server.store import Store


class House:
    def __init__(self, data):
        self.data, self._port = data, 0
        self._clients = ExitStack()
        self.start()

    @property
    def address(self):
        return f"http://127.0.0.1:{self._port}"

    def start(self):
        listener = listen("127.0.0.1", self._port)
        self._port = listener.getsockname()[1]
        self._server = web_server(create_app(Store(self.data), seeds=lambda: 1))
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        # Plain HTTP, so the certificates that httpx would be slow to load are not needed.
        site = httpx.Client(
            base_url=self.address, follow_redirects=True, trust_env=False, verify=False, timeout=30
        )
        self.site = self._clients.enter_context(site)

    def stop(self):
        self._clients.close()
        self._server.should_exit = True
        self._thread.join()

    def restart(self):
        self.stop()
        self.start()

    def connect(self, game, origin=None):
        address = f"ws://127.0.0.1:{self._port}{game}/socket"
        socket = connect(address, origin=origin, proxy=None, max_queue=None)
        return Player(self._clients.enter_context(socket))

    def sit(self, game):
        player = self.connect(game)
        player.settle()
        return player
