"""A game's replay, and the rules that its log links to. Its guests may call all of it."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from threading import Lock

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft.core.engine.table import Seat
from undercroft.core.files.problems import BadInput
from undercroft.core.match.match import Match
from undercroft.core.ruleset import Chair
from undercroft.core.screen.message import say
from undercroft.draw import svg
from undercroft.server.callers import caller_of
from undercroft.server.data.save import Save
from undercroft.server.data.store import Missing, Store
from undercroft.server.pages import reference
from undercroft.server.pages.replay_frames import ReplayFrames
from undercroft.server.web import LANGUAGE, in_words, json_reply, page, status_of

_REELS_KEPT = 8


@dataclass(frozen=True)
class _Showing:
    save: Save
    match: Match
    offered: Chair | None  # the keeper of secrets, if this caller may borrow his eyes
    keeper: Seat | None  # if he has


class Replays:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._reels: dict[tuple[str, Seat | None], ReplayFrames] = {}
        self._lock = Lock()

    def routes(self) -> list[Route]:
        return [
            Route("/games/{game}/replay", self._page),
            Route("/games/{game}/replay/reel", self._fetch),
            Route("/games/{game}/replay/stops/{stop:int}", self._fetch),
            Route("/games/{game}/rules", self._rules),
        ]

    def _rules(self, request: Request) -> Response:
        with self._showing(request) as showing:
            return reference.of_match(showing.match)

    def _page(self, request: Request) -> Response:
        with self._showing(request) as showing:
            if stop := re.fullmatch(r"[0-9]{1,9}", request.query_params.get("from", "")):
                return self._switch_eyes(showing, int(stop[0]))
            return page(
                "replay.html",
                game=showing.save.id,
                name=showing.save.label.name,
                ruleset=showing.match.ruleset,
                offered=showing.offered,
                keeper=showing.keeper,
                is_host=caller_of(request).is_host,
            )

    def _switch_eyes(self, showing: _Showing, stop: int) -> Response:
        """From that stop of the other eyes to the same moment. Secret moves shift the numbers."""
        if showing.offered:
            other = replace(showing, keeper=None if showing.keeper else showing.offered.seat)
            stop = self._wind(showing).stop_at(self._wind(other).logged_at(stop))
        query = "?eyes=master" if showing.keeper else ""
        return RedirectResponse(f"/games/{showing.save.id}/replay{query}#{stop}", 303)

    def _fetch(self, request: Request) -> Response:
        try:
            with self._showing(request) as showing:
                if "stop" in request.path_params:
                    tab = request.query_params.get("page", "")
                    found = self._still(showing, request.path_params["stop"], tab)
                else:
                    found = self._wind(showing).said
        except BadInput as error:
            return json_reply({"fault": in_words(error)}, status_of(error))
        return json_reply(found)

    def _still(self, showing: _Showing, stop: int, tab: str) -> object:
        replay_frames = self._reels.get((showing.save.id, showing.keeper))
        scene = replay_frames.scene(showing.match, stop, tab) if replay_frames else None
        if not (scene := scene or self._wind(showing).scene(showing.match, stop, tab)):
            raise Missing("replay", say("The game has been taken back to before this move."))
        drawn = [(shape.id, svg.fragment(shape, LANGUAGE.get())) for shape in scene.shapes]
        return {
            "pieces": [{"id": name, "layer": each.layer, "svg": each.svg} for name, each in drawn],
            "bounds": svg.bounds(scene.shapes),
            "focus": scene.focus,
            "sheets": scene.sheets,
            "aims": scene.aims,
            "stage": scene.stage,
            "title": scene.prompt.title,
            "pages": scene.pages,
            "gridless": scene.gridless,
        }

    def _wind(self, showing: _Showing) -> ReplayFrames:
        replay_frames = ReplayFrames(showing.match, showing.save, showing.keeper)
        with self._lock:
            self._reels[showing.save.id, showing.keeper] = replay_frames
            if len(self._reels) > _REELS_KEPT:
                del self._reels[next(iter(self._reels))]
        return replay_frames

    @contextmanager
    def _showing(self, request: Request) -> Iterator[_Showing]:
        with closing(self._store.open_game(request.path_params["game"])) as save:
            match = Match(save.ruleset, save)
            keepers = (chair for chair in match.ruleset.chairs if chair.keeps_secrets)
            offered = next(keepers, None) if match.outcome and caller_of(request).is_host else None
            is_asked = request.query_params.get("eyes") == "master"
            if is_asked and not offered:
                raise BadInput(
                    "replay", say("Secrets are shown only to the host, once the game is over.")
                )
            yield _Showing(save, match, offered, offered.seat if offered and is_asked else None)
