"""Keeps other web pages from reading or driving the server."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from undercroft.core.screen.message import Text, say
from undercroft.server.web import LANGUAGE

_POLICY_VIOLATION = 1008
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}
# What proxies and tunnels add to a request: the standard headers, and their makers' own.
_FORWARDING = re.compile(
    r"via|cdn-loop|.*(forward|proxy-|proxied|(real|client|connecting|originating)-?ip).*"
    r"|(x-)?(cf|cloudfront|fastly|fly|ngrok|tailscale|akamai)-.+"
    r"|x-(original|remote|envoy|amzn|azure|arr|appengine|cloud|vercel|tunnel)-.+|x-(host|scheme)"
)
_FORWARDED_HOST = re.compile(r'\bhost="?([^";,\s]+)')


def is_forwarded(headers: Headers) -> bool:
    """It may come from anywhere, whatever its address says."""
    return any(_FORWARDING.fullmatch(name.lower().replace("_", "-")) for name in headers)


def is_loopback(host: str) -> bool:
    address = _address(host)
    return host == "localhost" or bool(address and address.is_loopback)


class Guard:
    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._shared = not is_loopback(host)
        machine = socket.gethostname().lower()
        self._names = {host.lower(), machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        fault = "" if scope["type"] == "lifespan" else self._fault(Headers(scope=scope))
        if not fault:
            await self._app(scope, receive, with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION, "reason": str(fault)})
        else:
            await PlainTextResponse(LANGUAGE.get().text(fault), 403)(scope, receive, with_headers)

    def _fault(self, headers: Headers) -> Text:
        host = headers.get("host", "").lower()
        # A proxy has a name of its own. Whoever comes by it needs a token, which a page that has
        # only pointed its name at this machine cannot have.
        if not self._is_ours(host) and not is_forwarded(headers):
            return say("Undercroft does not answer to that host name.")
        asked_for = headers.get("x-forwarded-host", "").lower().partition(",")[0].strip()
        names = {host, asked_for, *_FORWARDED_HOST.findall(headers.get("forwarded", "").lower())}
        ours = [f"{scheme}://{name}" for scheme in ("http", "https") for name in names if name]
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in ours:
            return say("Undercroft does not take requests from other sites.")
        return ""

    def _is_ours(self, host: str) -> bool:
        """A stranger's name could be pointed at this machine; a bare address cannot."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return is_loopback(name) or (self._shared and (name in self._names or bool(_address(name))))


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
