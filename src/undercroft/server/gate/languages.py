"""Each request and socket is answered in the language of its own screen."""

from collections.abc import Callable

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from undercroft.core.screen.language import ENGLISH, Language
from undercroft.server.web import LANGUAGE

ChooseLanguage = Callable[[HTTPConnection], Language]


def english(_: HTTPConnection) -> Language:
    return ENGLISH


class Languages:
    def __init__(self, app: ASGIApp, choose: ChooseLanguage) -> None:
        self._app = app
        self._choose = choose

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":  # never reset: the page of a failure is made further out
            LANGUAGE.set(self._choose(HTTPConnection(scope)))
        await self._app(scope, receive, send)
