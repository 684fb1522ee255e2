"""The page on which a player builds a force, and the forms that it sends."""

import re
from dataclasses import dataclass
from itertools import chain
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft.core.forces import Forces, Picks
from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.core.text import slug
from undercroft.formats import opening
from undercroft.server.data.barracks import Barracks
from undercroft.server.data.shelf import own_ref
from undercroft.server.data.store import Missing
from undercroft.server.web import download, form_of, page, ruleset_of

MAX_FORM_BYTES = 1 << 20  # it has a count for every fighter on offer
MAX_NAME = 100
_COUNT = "count."


@dataclass(frozen=True)
class _Bench:
    ruleset: Ruleset
    forces: Forces
    owned: list[Any]
    editing: str  # the id of a kept force or a built-in one, or ""
    edited: Any


class Builder:
    def __init__(self, barracks: Barracks) -> None:
        self._barracks = barracks

    def routes(self) -> list[Route]:
        return [
            Route("/builder/{ruleset}", self._show),
            Route("/builder/{ruleset}", self._send, methods=["POST"]),
        ]

    def _show(self, request: Request) -> Response:
        asked = request.query_params
        bench = self._bench(request, asked.get("force", ""))
        factions = bench.forces.factions(bench.owned)
        if bench.edited:
            picks = bench.forces.picks(bench.edited)
        else:
            faction = _faction(bench, factions, asked.get("faction", ""))
            picks = Picks(asked.get("name", "")[:MAX_NAME], faction, {})
        force = bench.forces.assemble(picks, bench.owned, bench.edited)
        return page(
            "builder.html",
            picks=picks,
            factions=factions,
            recruits=bench.forces.recruits(picks.faction, bench.owned, bench.edited),
            editing=bench.editing,
            max_name=MAX_NAME,
            max_bytes=opening.MAX_BYTES,
            abilities=bench.forces.abilities(force),
            **_verdict(bench, force),
        )

    async def _send(self, request: Request) -> Response:
        form = await form_of(request, MAX_FORM_BYTES)
        return await run_in_threadpool(self._answer, request, form)

    def _answer(self, request: Request, form: dict[str, str]) -> Response:
        bench = self._bench(request, form.get("force", ""))
        force = bench.forces.assemble(_picks(form), bench.owned, bench.edited)
        if form.get("do") in ("save", "play"):
            kept = self._barracks.add(bench.ruleset, force, instead_of=bench.editing)
            battle = _first_battle(bench, force, kept) if form["do"] == "play" else ""
            return RedirectResponse(battle or f"/?imported={kept}#warbands", 303)
        if form.get("do") == "download":
            name = bench.forces.summary(force).name
            return download(bench.forces.write(force), name, ".toml", "application/toml")
        recruits = bench.forces.recruits(form.get("faction", ""), bench.owned, force)
        portraits = {each.key: each.art for each in recruits}
        return page("verdict.html", portraits=portraits, **_verdict(bench, force))

    def _bench(self, request: Request, editing: str) -> _Bench:
        ruleset = ruleset_of(request)
        if not (forces := ruleset.forces):
            raise HTTPException(404)
        kept = self._barracks.readable(ruleset)
        editable = {k.id: k.force for k in kept if not k.summary.is_list} | {**forces.built_in()}
        if editing and editing not in editable:
            raise Missing(forces.noun, "it is not in your library; it may have been changed since")
        return _Bench(ruleset, forces, [k.force for k in kept], editing, editable.get(editing))


def _faction(bench: _Bench, factions: list[str], asked: str) -> str:
    """The one asked for, or else that of whatever was last imported or built."""
    latest = (name for force in bench.owned for name in bench.forces.summary(force).factions)
    known = {slug(name): name for name in factions}
    return next((known[slug(f)] for f in chain([asked], latest) if slug(f) in known), factions[0])


def _first_battle(bench: _Bench, force: Any, kept: str) -> str:
    """The set-up page of the first built-in scenario that the force may play, if any."""
    ruleset = bench.ruleset
    for name, scenario in ruleset.scenarios.built_in().items():
        if not bench.forces.barred(force, scenario):
            field = f"field.{ruleset.chairs[0].seat}={own_ref(kept)}"
            return f"/setup?quest={ruleset.id}/{name}&{field}"
    return ""


def _picks(form: dict[str, str]) -> Picks:
    counts = {}
    for name, count in form.items():
        if name.startswith(_COUNT):
            if not re.fullmatch("[0-9]{1,3}", count):
                raise BadInput("the form", "a count must be a whole number")
            counts[name.removeprefix(_COUNT)] = int(count)
    return Picks(form.get("name", ""), form.get("faction", ""), counts, form.get("leader", ""))


def _verdict(bench: _Bench, force: Any) -> dict[str, Any]:
    """Of the warnings, only those about a rule: the others are for a file's author."""
    rules = bench.ruleset.reference.read_text(encoding="utf-8")
    problems = [
        (each, each.where if each.where.isupper() and each.where in rules else "")
        for each in bench.forces.check(force)
    ]
    return {
        "ruleset": bench.ruleset,
        "summary": bench.forces.summary(force),
        "problems": [(each, rule) for each, rule in problems if rule or each.level == "error"],
        "is_legal": all(each.level != "error" for each, _ in problems),
    }
