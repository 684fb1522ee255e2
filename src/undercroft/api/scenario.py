"""A scenario that a program has loaded, to start or to playtest."""

import os
import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

from msgspec.structs import replace

from undercroft import games
from undercroft.api.playing import Game, OwnBot, Turn
from undercroft.api.sights import Action
from undercroft.api.stepping import Stepping
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.engine.table import Seat
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import unknown
from undercroft.core.ruleset import Ruleset
from undercroft.formats import built_in
from undercroft.formats.opening import AnyOpened, Opened, OpenedForce, expect_quest, open_path
from undercroft.lab import playtest as lab
from undercroft.lab.limits import MOST_GAMES, MOST_WORKERS
from undercroft.lab.setups import USUAL_LEVEL, Carried, Version, WrongFlag, stage

Player = str | Callable[[Turn], Action]  # a level of ours, or your own bot
File = str | os.PathLike[str]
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

    def __init__(self, opened: Opened) -> None:
        self._ruleset, self._content = opened.ruleset, opened.scenario
        self.game = opened.ruleset.id
        self.name = opened.ruleset.scenarios.cover(opened.scenario).name
        self.sides: Mapping[str, str] = {each.seat: each.side for each in opened.ruleset.chairs}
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
    ) -> Game:
        """Every side that `bots` leaves out is yours."""
        setup, own = self._setup(bots, PERSON, heroes, options, settings, warbands)
        return Game(Stepping(self._ruleset.with_bots(lab.OWN, own), self._content, setup, seed))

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
    ) -> Results:
        """Every side that `bots` leaves out is played by `standard`."""
        for name, count, most in (("games", games, MOST_GAMES), ("workers", workers, MOST_WORKERS)):
            if not 1 <= count <= most:
                raise BadInput(name, f"it must be from 1 to {most:,}")
        setup, own = self._setup(bots, USUAL_LEVEL, heroes, options, settings, warbands)
        if min(workers, games) > 1:
            _expect_portable(bots)
        found = lab.playtest(
            self._ruleset,
            self._content,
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
    ) -> tuple[Setup, dict[str, OwnBot]]:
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
        )
        try:
            setup = stage(ruleset, self._content, version, _Warbands()).setup
        except WrongFlag as wrong:
            raise BadInput(_ARGUMENTS[wrong.problem.where], wrong.problem.message) from None
        rulesets = partial(games.ruleset, self.game)
        own = {side: OwnBot(rulesets, bot) for side, bot in bots.items() if callable(bot)}
        players = {side: usual for side in ruleset.bots if side not in bots}
        players |= dict.fromkeys(own, lab.OWN)
        seats = {seat: players.get(self.sides[seat], level) for seat, level in setup.seats.items()}
        return replace(setup, seats=seats), own


class _Warbands:
    def force(self, source: str, ruleset: Ruleset, scenario: Any, seat: Seat) -> str:
        if not isinstance(opened := _opened(source), OpenedForce):
            raise BadInput(source, "it holds no warband")
        if reasons := opened.forces.barred(opened.force, scenario):
            raise BadInput(source, " ".join(reasons))
        return opened.forces.write(opened.force)

    def party(self, source: str, ruleset: Ruleset) -> Carried:
        raise BadInput(source, "a program has no stored parties")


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
    return [full_id for full_id, _, _ in games.scenarios()]


def load(source: File, *, quest: int = 1) -> Scenario:
    """From a built-in id, or any file that Undercroft reads; `quest` picks one of several."""
    if not isinstance(opened := _opened(os.fspath(source), quest), Opened):
        raise BadInput(os.fspath(source), "it holds no scenario")
    return Scenario(opened)


def _opened(source: str, quest: int = 1) -> AnyOpened:
    opened: AnyOpened | None
    try:
        if os.path.lexists(source):
            opened = open_path(source, quest=quest)
        elif opened := built_in.find(source):
            expect_quest(quest, 1)
        else:
            raise built_in.missing(source)
        for problem in opened.problems:
            if problem.level == "error":
                raise BadInput(problem.where, problem.message)
    except BadInput as error:
        raise BadInput(source, str(error)) from None
    return opened
