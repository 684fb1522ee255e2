"""The one place that lets requests in. Whatever is not listed here is the host's alone."""

import logging
import re
from hashlib import sha256
from pathlib import Path
from typing import Literal

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from undercroft.core.screen.message import say
from undercroft.server.callers import HOST, SCOPE_KEY, Caller
from undercroft.server.data.guests import GuestList, is_token
from undercroft.server.gate.guard import is_forwarded
from undercroft.server.gate.limits import Allowance, Limits
from undercroft.server.web import LANGUAGE, page

_ANYONES = re.compile(r"/static/.+|/(rules|host|join|watch|answer)/[^/]+")
_ANYONES_FORMS = re.compile(r"/(join|answer)/[^/]+")
_GUESTS = re.compile(r"/games/(?P<game>[^/]+)(/socket|/rules|/replay(/.+)?)?")
_YEAR = 365 * 86_400
_ADDRESSES_KEPT = 4_096
_BARRED = say(
    "This is open only to the host and to those invited. To play or watch, or if this device has"
    " forgotten you, ask the host for a link. If you are the host, open the link that Undercroft"
    " printed in its terminal."
)
_HOSTS_OWN = say("Only the host can open this page.")
_TO_OWN = say("Back to your game")
_PROXIED = (
    "A request has come through a proxy or a tunnel. To be the host there, add this to its address,"
    " and keep it to yourself: /host/%s"
)
_logger = logging.getLogger(__name__)

Key = Literal["host", "device", "watch"]


class Keys:
    """The cookies. Browsers do not keep ports apart, so their names tell data folders apart."""

    def __init__(self, folder: Path) -> None:
        self._prefix = f"undercroft-{_digest(str(folder.absolute()))[:8]}-"

    def read(self, connection: HTTPConnection, key: Key) -> str:
        return connection.cookies.get(self._prefix + key, "")

    def give(self, response: Response, key: Key, token: str) -> Response:
        response.set_cookie(self._prefix + key, token, _YEAR, httponly=True, samesite="lax")
        return response


def guest_id(device_token: str) -> str:
    """Everyone at the table sees it, so the token cannot be worked out from it."""
    return _digest(device_token)[:32]


class Access:
    def __init__(
        self, app: ASGIApp, guest_list: GuestList, keys: Keys, limits: Limits, shared: bool
    ) -> None:
        self._app = app
        self._guest_list = guest_list
        self._keys = keys
        self._limits = limits
        self._shared = shared
        self._has_told_host = shared  # then his link is printed at the start
        self._allowances: dict[str, Allowance] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        if self._is_host(connection):
            caller: Caller | None = Caller(HOST)
        elif not self._allowance(connection).spend():
            return await self._slow_down(scope, receive, send)
        else:
            caller = self._admit(connection)
        if caller is None:
            return await self._bar(connection, receive, send)
        return await self._app({**scope, SCOPE_KEY: caller}, receive, send)

    def _is_host(self, connection: HTTPConnection) -> bool:
        if not (self._shared or is_forwarded(connection.headers)):
            return True
        token = self._guest_list.host_token()
        if is_token(self._keys.read(connection, "host"), token):
            return True
        if not self._has_told_host:
            self._has_told_host = True
            _logger.warning(_PROXIED, token)
        return False

    def _admit(self, connection: HTTPConnection) -> Caller | None:
        path = connection.scope["path"]
        if connection.scope.get("method", "GET") not in ("GET", "HEAD"):
            return Caller("") if _ANYONES_FORMS.fullmatch(path) else None
        if _ANYONES.fullmatch(path):
            return Caller("")
        if not (found := _GUESTS.fullmatch(path)):
            return None
        seating = self._guest_list.seating(found["game"])
        if (guest := guest_id(self._keys.read(connection, "device"))) in seating.guests:
            return Caller(guest)
        return Caller("") if is_token(self._keys.read(connection, "watch"), seating.watch) else None

    def _allowance(self, connection: HTTPConnection) -> Allowance:
        if len(self._allowances) > _ADDRESSES_KEPT:
            self._allowances.clear()
        address = connection.client.host if connection.client else ""
        return self._allowances.setdefault(address, Allowance(self._limits))

    async def _slow_down(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            return await WebSocket(scope, receive, send).close()
        reason = LANGUAGE.get().text(
            say("Too many requests; the limit is {rate} a second.", rate=self._limits.rate)
        )
        return await PlainTextResponse(reason, 429, {"retry-after": "1"})(scope, receive, send)

    async def _bar(self, connection: HTTPConnection, receive: Receive, send: Send) -> None:
        scope = connection.scope
        if scope["type"] == "websocket":  # accepted, since a browser hides why it was not
            socket = WebSocket(scope, receive, send)
            await socket.accept()
            reason = LANGUAGE.get().text(_BARRED)
            await socket.send_json({"type": "closed", "reason": reason})  # as a table would
            return await socket.close()
        own = self._guest_list.game_of(guest_id(self._keys.read(connection, "device")))
        if own and scope["path"] == "/":
            return await RedirectResponse(f"/games/{own}", 303)(scope, receive, send)
        if own and not _GUESTS.fullmatch(scope["path"]):
            barred = page("trouble.html", 403, message=_HOSTS_OWN, back=_TO_OWN)
        else:
            barred = page("trouble.html", 403, message=_BARRED, back=own and _TO_OWN)
        return await barred(scope, receive, send)


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
