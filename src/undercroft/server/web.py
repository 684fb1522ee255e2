"""What every page needs: templates, replies, errors, and bodies of a limited size."""

import re
import time
from contextvars import ContextVar
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

import jinja2
import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import amount, slug
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.language import ENGLISH, Language
from undercroft.core.screen.message import Text, Words, capital, listed, say, say_count
from undercroft.draw import svg, symbols
from undercroft.draw.templates import templates
from undercroft.formats import opening
from undercroft.server.callers import caller_of
from undercroft.server.data.store import MAX_NAME, Missing, new_id

MAX_FORM_BYTES = 16_384
LANGUAGE = ContextVar[Language]("language", default=ENGLISH)  # of the screen that is being served


class TooLarge(BadInput):
    pass


def _ago(then: float) -> Text:
    minutes = int(time.time() - then) // 60
    if minutes >= 24 * 60:
        return say_count("{count} day ago", "{count} days ago", minutes // (24 * 60))
    if minutes >= 60:
        return say_count("{count} hour ago", "{count} hours ago", minutes // 60)
    if minutes > 0:
        return say_count("{count} minute ago", "{count} minutes ago", minutes)
    return say("just now")


def in_words(error: BadInput) -> Text:
    """For a player. Of a message's place only a title is shown, and never a path or a key."""
    is_hidden = isinstance(error.message, Words) and not isinstance(error.where, Words)
    return capital(listed(["" if is_hidden else error.where, error.message], ": "))


@cache
def _templates(language: Language) -> jinja2.Environment:
    made = templates("undercroft.server", "templates", language)
    made.filters.update(ago=_ago, amount=amount, in_words=in_words)
    made.globals.update(
        symbols=symbols, svg=svg, max_bytes=opening.MAX_BYTES, longest_name=MAX_NAME, new_id=new_id
    )
    return made


def markup(template: str, **values: Any) -> str:
    return _templates(LANGUAGE.get()).get_template(template).render(values)


def page(template: str, status: int = 200, **values: Any) -> Response:
    return HTMLResponse(markup(template, status=status, **values), status)


def json_reply(value: object, status: int = 200) -> Response:
    return Response(
        msgspec.json.encode(LANGUAGE.get().rendered(value)), status, media_type="application/json"
    )


def download(content: str | bytes, name: str, ending: str, media_type: str) -> Response:
    """A file to save. Its `name` is a user's text, of which only what suits any system is kept."""
    stem = re.sub(r"[^a-z0-9]+", "-", slug(name)).strip("-")[:MAX_NAME] or "undercroft"
    headers = {"content-disposition": f'attachment; filename="{stem}{ending}"'}
    return Response(content, 200, headers, media_type)


def ruleset_of(request: Request) -> Ruleset:
    """The one that its address names."""
    if (name := request.path_params["ruleset"]) not in games.GAMES:
        raise HTTPException(404)
    return games.ruleset(name)


def status_of(error: BadInput) -> int:
    return {Missing: 404, TooLarge: 413}.get(type(error), 400)


def trouble(request: Request, error: Exception) -> Response:
    if isinstance(error, BadInput):
        offers_bin = isinstance(error, Missing) and caller_of(request).is_host
        return page(
            "trouble.html", status_of(error), message=in_words(error), offers_bin=offers_bin
        )
    if isinstance(error, HTTPException):
        return page("trouble.html", error.status_code, message=say("There is no such page."))
    # Its text could name something hidden, so that goes to the terminal alone.
    message = say("Undercroft failed (the terminal has the details). Your games are saved.")
    return page("trouble.html", 500, message=message)


async def form_of(request: Request, limit: int = MAX_FORM_BYTES) -> dict[str, str]:
    data = await body_of(request, "the form", limit)
    return dict(parse_qsl(data.decode(errors="replace"), keep_blank_values=True))


async def body_of(request: Request, name: str, limit: int) -> bytes:
    size = say("{size} MB", size=limit >> 20) if limit >> 20 else say("{size} KB", size=limit >> 10)
    too_large = TooLarge(name, say("It is too large; the limit is {size}.", size=size))
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > limit:
            raise too_large
    return bytes(data)
