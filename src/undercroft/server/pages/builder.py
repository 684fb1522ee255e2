"""The page on which a player builds a force, and the forms that it sends."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft.core.content.forces import Forces, Picks
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import digest, slug
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import Text, say
from undercroft.server.data import starting
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.data.store import new_id
from undercroft.server.data.warbands import Kept, Warbands, forces_of
from undercroft.server.web import download, form_of, in_words, page, ruleset_of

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
    def __init__(self, warbands: Warbands, packs: PackLibrary) -> None:
        self._packs = packs
        self._warbands = warbands

    def routes(self) -> list[Route]:
        return [
            Route("/builder/{ruleset}", self._show),
            Route("/builder/{ruleset}", self._send, methods=["POST"]),
        ]

    def _show(self, request: Request) -> Response:
        asked = request.query_params
        bench = self._bench(request, asked.get("force", ""))
        kept = self._warbands.find(bench.editing)
        if bench.editing and not (bench.edited and (kept or not _is_own(bench))):
            raise self._warbands.rows.missing()
        if bench.edited:
            picks = bench.forces.picks(bench.edited)
        else:
            faction = _faction(bench, asked.get("faction", ""))
            picks = Picks(asked.get("name", "")[:MAX_NAME], faction, {})
        fresh = [each for id_ in asked.getlist("imported") if (each := self._warbands.find(id_))]
        return _page(bench, picks, {"seen": digest(kept.text) if kept else ""}, imported=fresh)

    async def _send(self, request: Request) -> Response:
        form = await form_of(request, MAX_FORM_BYTES)
        return await run_in_threadpool(self._answer, request, form)

    def _answer(self, request: Request, form: dict[str, str]) -> Response:
        picks, deed = _picks(form), form.get("do")
        bench = self._stocked(self._bench(request, form.get("force", "")), picks)
        try:
            force = bench.forces.assemble(picks, bench.owned, bench.edited)
            if deed in ("save", "play"):
                kept = self._save(bench, force, form)
                battle = starting.first_battle(kept) if deed == "play" else ""
                battle += self._switches(bench, picks.faction) if battle else ""
                return RedirectResponse(battle or f"/?saved={kept.id}#warbands", 303)
        except BadInput as error:
            if not deed:
                raise
            return _page(bench, picks, form, in_words(error))
        if deed == "download":
            name = bench.forces.summary(force).name
            return download(bench.forces.write(force), name, ".toml", "application/toml")
        recruits = bench.forces.recruits(picks.faction, bench.owned, force)
        portraits = {each.key: each.art for each in recruits}
        return page("verdict.html", portraits=portraits, **_verdict(bench, force))

    def _switches(self, bench: _Bench, faction: str) -> str:
        """For the set-up form: the pack that has the faction has its pictures too."""
        ruleset, packs = bench.ruleset, bench.ruleset.catalogue.packs
        for count, pack in enumerate(packs, 1):  # the base pack first, and each after its needs
            if faction in forces_of(ruleset.for_packs(packs[:count])).factions([]):
                return f"&pack.{pack.head.id}=on" if count > 1 else ""
        return ""

    def _save(self, bench: _Bench, force: Any, form: dict[str, str]) -> Kept:
        """A new one takes its id from the page's token, so that saving it again changes it."""
        if not bench.forces.summary(force).size:
            raise BadInput(
                "fighters",
                say("The {noun} has no fighters yet; add one with +.", noun=bench.forces.noun),
            )
        id_ = bench.editing if _is_own(bench) else digest(form.get("once") or new_id())
        return self._warbands.save(bench.ruleset, force, id_, form.get("seen", ""))

    def _bench(self, request: Request, editing: str) -> _Bench:
        """One that has been deleted in another tab can still be edited and saved."""
        ruleset = ruleset_of(request)
        ruleset = ruleset.for_most_packs(self._packs.sources(ruleset))
        if not (forces := ruleset.forces):
            raise HTTPException(404)
        kept = self._warbands.find(editing, deleted_too=True)
        is_editable = kept and kept.force and not kept.summary.is_list
        edited = kept.force if kept and is_editable else forces.built_in().get(editing)
        return _Bench(ruleset, forces, self._warbands.owned(ruleset), editing, edited)

    def _stocked(self, bench: _Bench, picks: Picks) -> _Bench:
        """With the bin's fighters too, if some that the page offered have been deleted since."""
        offered = bench.forces.recruits(picks.faction, bench.owned, bench.edited)
        if picks.counts.keys() <= {each.key for each in offered}:
            return bench
        ids = (id_ for id_, _, _ in self._warbands.rows.deleted())
        deleted = (self._warbands.find(id_, deleted_too=True) for id_ in ids)
        return replace(bench, owned=bench.owned + [k.force for k in deleted if k and k.force])


def _is_own(bench: _Bench) -> bool:
    return bool(re.fullmatch("[0-9a-f]{16}", bench.editing))


def _page(
    bench: _Bench,
    picks: Picks,
    form: dict[str, str],
    fault: Text = "",
    imported: Sequence[Kept] = (),
) -> Response:
    try:
        force = bench.forces.assemble(picks, bench.owned, bench.edited)
    except BadInput:  # the fault says why
        force = bench.forces.assemble(Picks(picks.name, picks.faction, {}), [], None)
    return page(
        "builder.html",
        400 if fault else 200,
        picks=picks,
        form=form,
        fault=fault,
        imported=[each for each in imported if each.force],
        factions=bench.forces.factions(bench.owned),
        recruits=bench.forces.recruits(picks.faction, bench.owned, bench.edited),
        editing=bench.editing,
        max_name=MAX_NAME,
        abilities=bench.forces.abilities(force),
        **_verdict(bench, force),
    )


def _faction(bench: _Bench, asked: str) -> str:
    """The one asked for, or else that of whatever was last imported or built."""
    factions = bench.forces.factions(bench.owned)
    latest = (name for force in bench.owned for name in bench.forces.summary(force).factions)
    known = {slug(name): name for name in factions}
    return next((known[slug(f)] for f in chain([asked], latest) if slug(f) in known), factions[0])


def _picks(form: dict[str, str]) -> Picks:
    counts = {}
    for name, count in form.items():
        if name.startswith(_COUNT):
            is_number = re.fullmatch("[0-9]{1,3}", count)  # else the force says what it takes
            counts[name.removeprefix(_COUNT)] = int(count) if is_number else -1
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
