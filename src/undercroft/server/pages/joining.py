"""The pages behind the three links. Each swaps its token for a cookie."""

import unicodedata
from contextlib import closing

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import Text, say
from undercroft.server.callers import HOST, caller_of
from undercroft.server.data.guests import Guest, GuestList, claim_code, is_token, new_token
from undercroft.server.data.store import Missing, Store
from undercroft.server.gate.access import Keys, guest_id
from undercroft.server.gate.limits import Limits
from undercroft.server.play.open_tables import OpenTables
from undercroft.server.play.seats import HOST_NAME
from undercroft.server.web import LANGUAGE, form_of, page

MAX_NAME = 24
_EXPIRED = say("it is mistyped, or no longer works. Ask the host for a new one.")
_TAKEN = say(
    "Somebody at this table has that name. Choose another. If it is you, close the game on your"
    " other device, and load this page again."
)
_MAX_CLAIMS = 4  # that wait at a table
_REFUSED = say("The host has not let this device in. Ask again, or join under a name of your own.")
_CROWDED = say("Too many devices are waiting for the host. Try again in a moment.")
_NOT_AWAY = say(
    "That player is at the table on another device. Close the game there, and try again."
)


class Joining:
    def __init__(
        self,
        store: Store,
        guest_list: GuestList,
        open_tables: OpenTables,
        keys: Keys,
        limits: Limits,
    ) -> None:
        self._store = store
        self._open_tables = open_tables
        self._guest_list = guest_list
        self._keys = keys
        self._limits = limits

    def routes(self) -> list[Route]:
        return [
            Route("/host/{token}", self._host),
            Route("/join/{token}", self._invited),
            Route("/join/{token}", self._accept, methods=["POST"]),
            Route("/watch/{token}", self._watch),
        ]

    def _host(self, request: Request) -> Response:
        token = request.path_params["token"]
        if is_token(token, self._guest_list.host_token()):
            return self._keys.give(RedirectResponse("/", 303), "host", token)
        raise Missing(
            say("Wrong link"), say("it is not the one that Undercroft printed in its terminal.")
        )

    def _watch(self, request: Request) -> Response:
        token = request.path_params["token"].lower()
        onward = RedirectResponse(f"/games/{self._game(token, watching=True)}?watch", 303)
        return self._keys.give(onward, "watch", token)

    def _invited(self, request: Request) -> Response:
        token = request.path_params["token"]
        if is_token(token, self._guest_list.lobby) and not self._guest_list.current:
            waiting = page("lobby.html")
            waiting.headers["refresh"] = "3"
            return waiting
        game = self._game(token)
        guest = guest_id(self._keys.read(request, "device"))
        seating = self._guest_list.seating(game)
        if caller_of(request).is_host or guest in seating.guests:
            return RedirectResponse(f"/games/{game}", 303)
        if "asked" not in request.query_params:
            return self._form(game)
        if not (claimed := seating.claims.get(guest)):
            return self._form(game, fault=_REFUSED)
        name, is_shown = seating.guests[claimed].name, HOST in self._open_tables.present(game)
        waiting = page(
            "claim.html", name=name, code=claim_code(guest), is_shown=is_shown, token=token
        )
        waiting.headers["refresh"] = "2"
        return waiting

    async def _accept(self, request: Request) -> Response:
        game = self._game(request.path_params["token"])
        form, token = await form_of(request), self._keys.read(request, "device")
        name, back = _tidy(form.get("name", "")), form.get("back", "")
        onward = f"/join/{request.path_params['token']}?asked" if back else f"/games/{game}"
        reply = await run_in_threadpool(self._join, game, name, back, token, onward)
        await self._open_tables.knock(game)
        return reply

    def _join(self, game: str, name: str, back: str, token: str, onward: str) -> Response:
        """`back` is the id of a guest whose own device has forgotten him, or gone."""
        if not self._guest_list.knows(guest_id(token)):  # only a token of our own making is kept
            token = new_token()
        guest = guest_id(token)
        try:
            with self._guest_list.changing(game) as seating:
                if back and (guest in seating.guests or back not in self._absent(game)):
                    return self._form(game, fault=_NOT_AWAY)
                if back and len(seating.claims.keys() - {guest}) >= _MAX_CLAIMS:
                    return self._form(game, fault=_CROWDED)
                if back:
                    seating.claims[guest] = back
                elif fault := self._fault(game, guest, name):
                    return self._form(game, name, fault)
                else:
                    seating.claims.pop(guest, None)
                    seating.guests.setdefault(guest, Guest(name)).name = name
        except BadInput as error:
            return self._form(
                game, name, say("The host's list of guests: {fault}.", fault=error.message)
            )
        return self._keys.give(RedirectResponse(onward, 303), "device", token)

    def _absent(self, game: str) -> dict[str, str]:
        """The names, by id, of those who may ask to come back."""
        guests, present = self._guest_list.seating(game).guests, self._open_tables.present(game)
        return {key: each.name for key, each in guests.items() if key not in present}

    def _fault(self, game: str, guest: str, name: str) -> Text:
        guests = self._guest_list.seating(game).guests
        others = [each.name for key, each in guests.items() if key != guest]
        if not 0 < len(name) <= MAX_NAME:
            return say("Give a name of at most {most} characters.", most=MAX_NAME)
        if name.casefold() in map(str.casefold, self._absent(game).values()):
            return say("Somebody of that name has been here. If it was you, press your name above.")
        if name.casefold() in map(
            str.casefold, [str(HOST_NAME), LANGUAGE.get().text(HOST_NAME), *others]
        ):
            return _TAKEN
        if len(others) >= self._limits.guests:
            return say("This table is full: it takes {most} guests.", most=self._limits.guests)
        return ""

    def _game(self, token: str, *, watching: bool = False) -> str:
        if game := self._guest_list.linked(token, watching=watching):
            return game
        raise Missing(say("Wrong link"), _EXPIRED)

    def _form(self, game: str, guest: str = "", fault: Text = "") -> Response:
        with closing(self._store.open_game(game)) as save:
            name, ruleset = save.label.name, save.ruleset
        return page(
            "join.html",
            400 if fault else 200,
            name=name,
            ruleset=ruleset,
            absent=self._absent(game),
            guest=guest[:MAX_NAME],
            fault=fault,
            max_name=MAX_NAME,
        )


def _tidy(name: str) -> str:
    """On one line, with nothing that could turn the text around it back to front."""
    turning = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
    kept = (c for c in name if unicodedata.bidirectional(c) not in turning)
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in kept).split())
