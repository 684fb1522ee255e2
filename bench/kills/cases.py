"""The requests that are cut off, and the data folder that they are made to."""

from collections.abc import Callable
from contextlib import closing
from copy import copy
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench.kills.process import Server
from tests.server import delves, quests
from tests.server.browsing import Form, Page
from tests.server.editing import Tab
from tests.server.folder import id_of, opened, slay_and_leave
from tests.server.house import House
from tests.server.players import ALONE, add_quest, begin
from tests.server.test_migration import USED
from tests.server.test_parties import keeper
from undercroft.core.match.corrections import EndGame
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands

Request = Callable[[], object]  # it can be made again, and raises if it gets no good reply


@dataclass
class Case:
    phase: str
    name: str
    folder: Path  # is copied for each kill
    prepare: Callable[[Server], Request] | None  # with none, the start itself is cut off
    change: dict[str, int]  # in the tallies of `holdings.totals`
    is_one_step: bool = True  # else a kill may leave a part done


def furnish(data: Path) -> dict[str, str]:
    """A campaign with its second quest begun, a game of each other kind, a warband and a bin."""
    with closing(House(data)) as house:
        site = house.site
        first, second, third, spare = (
            add_quest(site, keeper(*each))
            for each in (("First", 300), ("Second", 20), ("Third", 1), ("Spare", 2))
        )
        won = begin(site, {"quest": first, "party_name": "Ringers", **ALONE})
        slay_and_leave(data, won)
        ids = {"third": third, "won": id_of(won), "spare": id_of(spare)}
        games = {
            "heroquest": begin(site, {"after": ids["won"], "quest": second}),
            "advanced": begin(site, {"quest": add_quest(site, delves.CRYPT), **delves.PAIR}),
            "warcry": begin(site, {"quest": "warcry/nine-crypts"}),
            "lost": begin(site, {"quest": "warcry/nine-crypts"}),
            "binned": begin(site, {"quest": third, **ALONE}),
        }
        with opened(data, games["lost"]) as match:
            match.correct(EndGame("blue"))
        _built(site, "Snuffers").send(site)
        for address in (games["binned"], f"/{spare}"):
            site.post(f"{address}/remove")
        (ids["party"],), (warband,) = Parties(Store(data)).all(), Warbands(data).kept()
        data.with_suffix(".zip").write_bytes(site.get("/backup").content)
        data.with_suffix(".undercroft").write_bytes(site.get(f"{won}/export").content)
        data.with_suffix(".toml").write_text(quests.GAOL, "utf-8")
    return ids | {name: id_of(path) for name, path in games.items()} | {"warband": warband.id}


def _built(site, name: str, force: str = "belfry-shrikes") -> Form:
    page = Page(site, f"/builder/warcry?force={force}")
    return page.form("/builder/warcry", do="save").filled({"name": name})


def _sent(find: Callable[..., Form]) -> Callable[[Server], Request]:
    def send(site, form: Form) -> None:
        assert (reply := form.send(site)).status_code == 303, reply.text

    return lambda server: partial(send, server.site, find(server.site))


def _pressed(address: str, action: str, typed: str = "", **button: str):
    def find(site) -> Form:
        return Page(site, address).form(action, **button).filled({"name": typed} if typed else {})

    return _sent(find)


def _at_table(game: str, kind: str, **fields):
    def prepare(server: Server) -> Request:
        tables = [server.sit(f"/games/{game}")]
        seen = {"revision": tables[0].update["revision"]} if kind == "rewind" else {}

        def send() -> None:
            player = tables.pop() if tables else server.sit(f"/games/{game}")
            reply = player.until("done", kind, id="once", **seen, **fields)
            assert reply["type"] == "done", reply
            player.until("pong", "ping")  # what follows the deed is done by now

        return send

    return prepare


def _dropped(file: Path):
    def send(site) -> None:
        site.post(f"/library?name={file.name}", content=file.read_bytes()).raise_for_status()

    return lambda server: partial(send, server.site)


def _imported(file: Path):
    return lambda server: partial(server.command, "import", str(file))


def _drawn(path: str = ""):
    def send(tab: Tab) -> None:
        reply = copy(tab).send("set", path="story", value="Redrawn.")
        assert reply.status_code in (200, 409), reply.text  # 409: the first one had been saved

    return lambda server: partial(send, Tab(server.site, path))


def all_in(scratch: Path) -> list[Case]:
    used, empty = scratch / "used", scratch / "empty"
    empty.mkdir()
    ids = furnish(used)
    won, party, warband, third = ids["won"], ids["party"], ids["warband"], ids["third"]
    game, over = {"games": 1}, {"finished": 1}
    cases = []

    def add(phase: str, name: str, prepare, change: dict, folder: Path = used, **rest) -> None:
        cases.append(Case(phase, name, folder, prepare, change, **rest))

    for quest in ("heroquest/drowned-bell", "advanced/deepwarren", "warcry/nine-crypts"):
        add("creation", f"Play {quest}", _pressed("/", "/games", quest=quest), game, empty)
    add("creation", "Set up", _pressed(f"/setup?quest={third}&party={party}", "/games"), game)
    for name, fields in (
        ("Next", {"after": won, "quest": third}),
        ("Play again", {"after": ids["lost"]}),
    ):
        add("creation", name, _sent(lambda _, fields=fields: Form("/games", fields)), game)
    surprise = _pressed("/", "/surprise", game="heroquest", length="short")
    add("creation", "Surprise me", surprise, game | {"quests": 1}, empty, is_one_step=False)
    add("creation", "a warband", _sent(partial(_built, name="Owls")), {"warbands": 1}, empty)

    for ruleset, winner, change in (
        ("heroquest", "heroes", {"wins": 1, "gold": 20}),
        ("advanced", "heroes", {"wins": 1, "parties": 1, "gold": 0}),
        ("warcry", "red", {}),
    ):
        ending = {"type": "EndGame", "winner": winner}
        add(
            "endings", ruleset, _at_table(ids[ruleset], "correct", correction=ending), over | change
        )
    undo = _at_table(ids["lost"], "rewind", step="undo")
    add("endings", "Undo", undo, {"finished": -1})

    heroes = {"parties": 1, "wins": 1, "gold": 300}
    for phase, way in (("imports", _dropped), ("imports by command", _imported)):
        add(phase, "a quest", way(used.with_suffix(".toml")), {"quests": 1}, empty)
        add(phase, "a game", way(used.with_suffix(".undercroft")), game | over | heroes, empty)
        everything = {"games": 5, "finished": 2, "quests": 4, "warbands": 1} | heroes
        add(phase, "a backup", way(used.with_suffix(".zip")), everything, empty, is_one_step=False)

    add("edits", "a quest", _drawn(third.replace("library", "/editor")), {})
    add("edits", "a warband", _sent(partial(_built, name="Larks", force=warband)), {})
    for address, gone in (
        (f"/games/{won}", {"games": -1, "finished": -1}),
        (f"/parties/{party}", {name: -count for name, count in heroes.items()}),
        (f"/{third}", {"quests": -1}),
        (f"/forces/{warband}", {"warbands": -1}),
    ):
        kind = address.split("/")[1]
        add("edits", f"rename in {kind}", _pressed("/", f"{address}/rename", "Anew"), {})
        add("the bin", f"delete in {kind}", _pressed("/", f"{address}/remove"), gone | {"bin": 1})
    for kind, id_ in (("game", ids["binned"]), ("quest", ids["spare"])):
        restore, purge = (_pressed("/bin", f"/bin/{kind}/{id_}/{d}") for d in ("restore", "purge"))
        add("the bin", f"restore a {kind}", restore, {f"{kind}s": 1, "bin": -1})
        add("the bin", f"purge a {kind}", purge, {"bin": -1})

    add("migration", "the first release's folder", None, {}, USED / "data")
    return cases
