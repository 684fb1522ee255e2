"""Takes in a file that is dropped on a page."""

import io
from collections import deque
from collections.abc import Iterable
from functools import partial

import msgspec
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft.core.files.problems import BadInput, Problem, errors_in
from undercroft.core.screen.message import Text, say
from undercroft.formats import opening
from undercroft.formats.book import reader
from undercroft.formats.members import Member
from undercroft.formats.pack import archive
from undercroft.formats.pack.reader import OpenedPack, Pack, UnmetNeed
from undercroft.formats.saved_game import OpenedGame
from undercroft.server.data import backup, scenario_library, transfer
from undercroft.server.data.books import Books
from undercroft.server.data.folder import FileFault
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands
from undercroft.server.web import LANGUAGE, body_of, json_reply, status_of

_LARGE = {"backup", "zip", "folder"}
_DRAFT = say("It is a draft: mend it in the editor to play it.")
_REPLACED = say("It takes the place of {pack}, which is now in the bin.")


class Importing:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._warbands = Warbands(store.folder)
        self._packs = PackLibrary(store.folder)
        self._unmet: deque[Pack] = deque(maxlen=8)
        self._reading: dict[object, dict[str, str | int]] = {}  # how far each book has come
        self._last = b"{}"

    def routes(self) -> list[Route]:
        return [
            Route("/library", self._add_file, methods=["POST"]),
            Route("/library/reading", self._tell_progress),
            Route("/library/reading/last", self._tell_last),
        ]

    def is_reading(self) -> bool:
        return bool(self._reading)

    async def _tell_progress(self, request: Request) -> Response:
        return json_reply([*self._reading.values()])

    async def _tell_last(self, request: Request) -> Response:
        """For a page that was loaded again meanwhile, and so has lost the reply."""
        return Response(self._last, media_type="application/json")

    async def _add_file(self, request: Request) -> Response:
        name = request.query_params.get("name", "")[:200]
        limit = backup.MAX_BYTES if request.query_params.keys() & _LARGE else opening.MAX_BYTES
        keep = self._keep_folder if "folder" in request.query_params else self._keep
        try:
            return await run_in_threadpool(keep, await body_of(request, "file", limit), name)
        except BadInput as fault:
            error = self._looked_into(fault) if isinstance(fault, UnmetNeed) else fault
            where = "" if isinstance(error, FileFault) else error.problem.where
            problem = Problem("error", where, LANGUAGE.get().text(error.message))
            return _refusal([problem, *error.problems[1:]], status_of(error))

    def _looked_into(self, unmet: UnmetNeed) -> BadInput:
        """Files come one by one, so a circle shows only among those that were lately refused."""
        ruleset = unmet.pack.ruleset
        self._unmet.appendleft(unmet.pack)
        refused = [each.source for each in self._unmet if each.ruleset.id == ruleset.id]
        available = [unmet.pack.source, *self._packs.sources(ruleset), *refused]
        try:
            ruleset.packs_among(available, [unmet.pack.head.id])
        except BadInput as error:
            return error
        return unmet

    def _keep(self, data: bytes, name: str) -> Response:
        if backup.is_one(data):
            report = backup.read(io.BytesIO(data), self._store, LANGUAGE.get())
            remark: Text = say(
                "All that could be read is now here: {summary}.", summary=report.summary
            )
            return json_reply({"backup": True, "remark": remark, "problems": report.problems}, 201)
        if files := reader.files_in(data, name):
            return self._read_book(files)
        owned, packs = self._warbands.owned, self._packs.sources
        opened, *others = opening.open_all(data, name or "the file", owned, packs)
        if isinstance(opened, OpenedPack):
            return self._keep_pack(opened)
        if others:
            return self._keep_book(reader.of_several([opened, *others], name))
        if not scenario_library.admits(opened):
            return _refusal(errors_in(opened.problems))
        if isinstance(opened, opening.Opened):
            quest = scenario_library.own_ref(self._store.add_quest(opened, name))
            remark = "" if opened.playable else _DRAFT
            return json_reply({"quest": quest, "remark": remark}, 201)
        if isinstance(opened, OpenedGame):
            game, was_listed = transfer.import_game(self._store, opened)
            kept = {"game": game, "was_listed": was_listed}
        else:
            kept = {"force": self._warbands.add(opened.ruleset, opened.force)}
        return json_reply({**kept, "problems": opened.problems}, 201)

    def _keep_folder(self, data: bytes, name: str) -> Response:
        """Its files, by their paths."""
        try:
            files = msgspec.json.decode(data, type=dict[str, bytes])
        except (msgspec.DecodeError, UnicodeError):
            raise BadInput("file", "it cannot be read") from None
        members = [Member(path, len(file), partial(bytes, file)) for path, file in files.items()]
        if book := reader.files_among(members, name):
            return self._read_book(book)
        return self._keep_pack(opening.open_pack(archive.gathered(members), self._packs.sources))

    def _keep_pack(self, opened: OpenedPack) -> Response:
        if not opened.playable:
            return _refusal(errors_in(opened.problems))
        pack, rival = self._packs.add(opened.pack)
        remark = _REPLACED.given(pack=rival) if rival else ""
        return json_reply({"pack": pack, "remark": remark, "problems": opened.warnings}, 201)

    def _read_book(self, files: reader.Files) -> Response:
        key, self._last = object(), b"{}"

        def progress(done: int, count: int) -> None:
            self._reading[key] = {"name": files.name, "done": done, "count": count}

        try:
            reply = self._keep_book(reader.read(files, self._packs.sources, progress))
            self._last = bytes(reply.body)
            return reply
        finally:
            self._reading.pop(key, None)

    def _keep_book(self, opened: reader.OpenedBook) -> Response:
        admitted = {k: each for k, each in opened.quests.items() if scenario_library.admits(each)}
        shelved = Books(self._store).add(opened.name, admitted)
        faults = [*opened.refused.items()]
        faults += [
            (k.path, each.problems) for k, each in opened.quests.items() if k not in admitted
        ]
        errors = [
            replace(each, where=_within(path, each.where)) if not opened.is_one_file else each
            for path, problems in faults
            for each in errors_in(problems)[:1]
        ]
        if not shelved.quests:
            return _refusal(errors)
        kept = [scenario_library.own_ref(id_) for id_ in shelved.quests.values()]
        book = {"book": shelved.book.id, "was_listed": shelved.is_known} if shelved.book else {}
        return json_reply({"quests": kept, **book, "problems": errors}, 201)


def _within(path: str, where: str) -> str:
    return path if where in ("", "file") else f"{path}, {where}"


def _refusal(problems: Iterable[Problem], status: int = 400) -> Response:
    return json_reply({"problems": list(problems)}, status)
