"""A scenario that a program has loaded, to start or to playtest."""

import os
import pickle
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, fields
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from undercroft import games
from undercroft.api.playing import Game, OwnBot, Turn
from undercroft.api.sights import Action
from undercroft.api.stepping import Stepping
from undercroft.core.content.generating import DIFFICULTIES, LENGTHS, Difficulty, Length
from undercroft.core.content.pack import Source
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.engine.table import Seat
from undercroft.core.files.problems import BadInput, expect_no_error
from undercroft.core.files.text import unknown
from undercroft.core.ruleset import Ruleset
from undercroft.formats import built_in
from undercroft.formats.opening import (
    AnyOpened,
    Opened,
    OpenedForce,
    expect_quest,
    open_path,
    quest_of,
)
from undercroft.formats.pack.reader import OpenedPack
from undercroft.lab import playtest as lab
from undercroft.lab.limits import MOST_GAMES, MOST_WORKERS
from undercroft.lab.setups import USUAL_LEVEL, Carried, Version, WrongFlag, stage
from undercroft.server.data.pack_library import PackFinder

Player = str | Callable[[Turn], Action]  # a level of ours, or your own bot
File = str | os.PathLike[str]
Packs = File | Sequence[File]  # each a file, a folder, or the id of one in the data folder
Heroes = int | Sequence[str] | None  # how many, or which; None for all

_ARGUMENTS = {
    "--bot": "bots", "--heroes": "heroes", "--option": "options", "--set": "settings",
    "--warband": "warbands",
}  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Results:
    games: int
    wins: Mapping[str, int]
    draws: int
    unfinished: int
    decisions: int
    seconds: float


class Scenario:
    """Made by `load`."""

    def __init__(self, opened: Opened, packs: PackFinder) -> None:
        self._ruleset, self._content, self._packs = opened.ruleset, opened.scenario, packs
        chairs = (
            opened.ruleset if opened.lacks_pack else opened.ruleset.for_scenario(opened.scenario)
        ).chairs
        self.game = opened.ruleset.id
        self.name = opened.ruleset.scenarios.cover(opened.scenario).name
        self.sides: Mapping[str, str] = {each.seat: each.side for each in chairs}
        self.warnings: Sequence[str] = [
            f"{p.where}: {p.message}" for p in opened.problems if p.level == "warning"
        ]

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r} of {self.game}>"

    def start(
        self,
        *,
        seed: int = 0,
        bots: Mapping[str, Player] = {},
        heroes: Heroes = None,
        options: Sequence[str] = (),
        settings: Mapping[str, str] = {},
        warbands: Mapping[str, File] = {},
        packs: Packs = (),
    ) -> Game:
        """Every side that `bots` leaves out is yours."""
        scenario, setup, own = self._setup(bots, PERSON, heroes, options, settings, warbands, packs)
        ruleset = self._ruleset.for_scenario(scenario, setup).with_bots(lab.OWN, own)
        return Game(Stepping(ruleset, scenario, setup, seed))

    def playtest(
        self,
        games: int = 100,
        *,
        seed: int = 0,
        workers: int = 1,
        bots: Mapping[str, Player] = {},
        heroes: Heroes = None,
        options: Sequence[str] = (),
        settings: Mapping[str, str] = {},
        warbands: Mapping[str, File] = {},
        packs: Packs = (),
    ) -> Results:
        """Every side that `bots` leaves out is played by `standard`."""
        for name, count, most in (("games", games, MOST_GAMES), ("workers", workers, MOST_WORKERS)):
            if not 1 <= count <= most:
                raise BadInput(name, f"it must be from 1 to {most:,}")
        scenario, setup, own = self._setup(
            bots, USUAL_LEVEL, heroes, options, settings, warbands, packs
        )
        if min(workers, games) > 1:
            _expect_portable(bots)
        found = lab.playtest(
            self._ruleset,
            scenario,
            setup,
            count=games,
            seed=seed,
            workers=workers,
            own_bots=own,
        )
        return Results(**{each.name: getattr(found, each.name) for each in fields(Results)})

    def _setup(
        self,
        bots: Mapping[str, Player],
        usual: str,
        heroes: Heroes,
        options: Sequence[str],
        settings: Mapping[str, str],
        warbands: Mapping[str, File],
        packs: Packs,
    ) -> tuple[Any, Setup, dict[str, OwnBot]]:
        ruleset = self._ruleset
        for side in bots:
            if side not in ruleset.bots:
                raise BadInput("bots", unknown("side", side, ruleset.bots))
        version = Version(
            self.name,
            tuple(f"{side}={bot}" for side, bot in bots.items() if not callable(bot)),
            (options,) if isinstance(options, str) else tuple(options),
            tuple(f"{name}={value}" for name, value in settings.items()),
            tuple(f"{side}={os.fspath(source)}" for side, source in warbands.items()),
            _words(heroes),
            packs=_paths(packs),
        )
        try:
            staged = stage(ruleset, self._content, version, _Files(self._packs, version.packs))
        except WrongFlag as wrong:
            raise BadInput(_ARGUMENTS[wrong.problem.where], wrong.problem.message) from None
        scenario, setup = staged.scenario, staged.setup
        ruleset = ruleset.for_scenario(scenario, setup)
        rulesets = partial(_bound, self.game, ruleset.catalogue)
        own = {side: OwnBot(rulesets, bot) for side, bot in bots.items() if callable(bot)}
        players = {side: usual for side in ruleset.bots if side not in bots}
        players |= dict.fromkeys(own, lab.OWN)
        seats = {
            seat: players.get(ruleset.side(seat), level) for seat, level in setup.seats.items()
        }
        return scenario, replace(setup, seats=seats), own


@lru_cache(maxsize=8)
def _bound(game: str, catalogue: Any) -> Ruleset:
    return games.ruleset(game).for_catalogue(catalogue)


class _Files:
    def __init__(self, finder: PackFinder, packs: Sequence[str]) -> None:
        self._finder = copy(finder)
        self._finder.meet(packs)

    def pack(self, source: str, ruleset: Ruleset) -> Source:
        return self._finder.source(source, ruleset)

    def packs(self, ruleset: Ruleset) -> list[Source]:
        return self._finder.sources(ruleset)

    def force(self, source: str, ruleset: Ruleset, scenario: Any, seat: Seat) -> str:
        assert ruleset.forces
        ready = not os.path.lexists(source) and ruleset.forces.ready(source)
        opened = OpenedForce.checked(ruleset, ready) if ready else _opened(source, self._finder)
        if not isinstance(opened, OpenedForce):
            raise BadInput(source, "it holds no warband")
        if reasons := opened.forces.barred(opened.force, scenario):
            raise BadInput(source, " ".join(map(str, reasons)))
        return opened.forces.write(opened.force)

    def party(self, source: str, ruleset: Ruleset) -> Carried:
        raise BadInput(source, "a program has no stored parties")


def _paths(packs: Packs) -> tuple[str, ...]:
    given: Sequence[File] = [packs] if isinstance(packs, str | os.PathLike) else packs
    return tuple(os.fspath(each) for each in given)


def _words(heroes: Heroes) -> str:
    if heroes is None:
        return ""
    return str(heroes) if isinstance(heroes, int | str) else ",".join(heroes) or "0"


def _expect_portable(bots: Mapping[str, Player]) -> None:
    try:
        pickle.dumps(dict(bots))
    except (pickle.PicklingError, AttributeError, TypeError):
        message = "for several workers, a bot must be at the top level of a module"
        raise BadInput("bots", message) from None


def scenarios() -> list[str]:
    """The ids of the built-in ones."""
    return [full_id for full_id, _, _ in built_in.scenarios()]


def load(source: File, *, quest: int = 1, data: File | None = None) -> Scenario:
    """From a built-in id, or any file that Undercroft reads; `quest` picks one of several.

    Packs that are named by id are looked for in the data folder, which `data` may choose.
    """
    packs = PackFinder(Path(data) if data else None)
    if not isinstance(opened := _opened(os.fspath(source), packs, quest), Opened):
        raise BadInput(os.fspath(source), "it holds no scenario")
    return Scenario(opened, packs)


def generate(
    game: str,
    *,
    seed: int = 0,
    length: Length = "medium",
    difficulty: Difficulty = "normal",
    packs: Packs = (),
    new_board: bool = False,
    data: File | None = None,
) -> Scenario:
    """A new one. The same arguments give the same one, and it draws on `packs`."""
    for name, word, words in (
        ("length", length, LENGTHS),
        ("difficulty", difficulty, DIFFICULTIES),
    ):
        if word not in words:
            raise BadInput(name, unknown(name, str(word), words))
    ruleset, finder = games.with_generator(game), PackFinder(Path(data) if data else None)
    assert ruleset.scenarios.generate
    sources = finder.among(_paths(packs), ruleset)
    scenario = ruleset.scenarios.generate(seed, length, difficulty, sources, bool(new_board))
    return Scenario(Opened.checked(ruleset, scenario), finder)


def _opened(source: str, packs: PackFinder, quest: int = 1) -> AnyOpened:
    """A pack that it lacks may yet be given when it is started."""
    opened: AnyOpened | None
    try:
        if os.path.lexists(source):
            opened = open_path(source, quest=quest, packs=packs.sources)
            opened = quest_of(opened, quest) if isinstance(opened, OpenedPack) else opened
        elif opened := built_in.find(source) or packs.quest(source):
            expect_quest(quest, 1)
        else:
            raise built_in.missing(source)
        if not (isinstance(opened, Opened) and opened.lacks_pack):
            expect_no_error(opened.problems)
    except BadInput as error:
        raise BadInput(source, str(error)) from None
    return opened
