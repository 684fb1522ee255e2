"""A scenario that a program has loaded, to start or to playtest."""

import os
import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from undercroft import games
from undercroft.api.playing import Game, OwnBot, Turn
from undercroft.api.sights import Action
from undercroft.api.stepping import Stepping
from undercroft.core.game import PERSON, Setup
from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.core.text import unknown
from undercroft.formats.opening import Opened, OpenedForce, expect_quest, open_path
from undercroft.lab import playtest as lab

Player = str | Callable[[Turn], Action]  # a level of ours, or your own bot
File = str | os.PathLike[str]


@dataclass(frozen=True)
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
        options: Sequence[str] = (),
        settings: Mapping[str, str] = {},
        warbands: Mapping[str, File] = {},
    ) -> Game:
        """Every side that `bots` leaves out is yours."""
        setup, own = self._setup(bots, PERSON, options, settings, warbands)
        return Game(Stepping(self._ruleset.with_bots(lab.OWN, own), self._content, setup, seed))

    def playtest(
        self,
        games: int = 100,
        *,
        seed: int = 0,
        workers: int = 1,
        bots: Mapping[str, Player] = {},
        options: Sequence[str] = (),
        settings: Mapping[str, str] = {},
        warbands: Mapping[str, File] = {},
    ) -> Results:
        """Every side that `bots` leaves out is played by `standard`."""
        if games < 1 or workers < 1:
            raise BadInput("playtest", "it needs at least one game and one worker")
        setup, own = self._setup(bots, "standard", options, settings, warbands)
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
        return Results(
            found.games, found.wins, found.draws, found.unfinished, found.decisions, found.seconds
        )

    def _setup(
        self,
        bots: Mapping[str, Player],
        usual: str,
        options: Sequence[str],
        settings: Mapping[str, str],
        warbands: Mapping[str, File],
    ) -> tuple[Setup, dict[str, OwnBot]]:
        ruleset = self._ruleset
        for side in (*bots, *warbands):
            if side not in ruleset.bots:
                raise BadInput("side", unknown("side", side, ruleset.bots))
        rulesets = partial(games.ruleset, self.game)
        own = {side: OwnBot(rulesets, bot) for side, bot in bots.items() if callable(bot)}
        levels = {side: bot if isinstance(bot, str) else lab.OWN for side, bot in bots.items()}
        setup = Setup(
            {seat: levels.get(side, usual) for seat, side in self.sides.items()},
            (options,) if isinstance(options, str) else tuple(options),
            dict(settings),
            forces={side: _warband(ruleset, self._content, it) for side, it in warbands.items()},
        )
        ruleset.with_bots(lab.OWN, own).check_setup(self._content, setup)
        return setup, own


def _expect_portable(bots: Mapping[str, Player]) -> None:
    try:
        pickle.dumps(dict(bots))
    except (pickle.PicklingError, AttributeError, TypeError):
        message = "for several workers, a bot must be at the top level of a module"
        raise BadInput("bots", message) from None


def scenarios() -> list[str]:
    """The ids of the built-in ones."""
    return [f"{g}/{name}" for g in games.GAMES for name in games.ruleset(g).scenarios.built_in()]


def load(source: File, *, quest: int = 1) -> Scenario:
    """From a built-in id, or any file that Undercroft reads; `quest` picks one of several."""
    is_file, word = Path(source).exists(), os.fspath(source)
    if not is_file and word.replace("-", "").isalnum():  # an id may leave out its game
        word = next((each for each in scenarios() if each.endswith(f"/{word}")), word)
    game, _, name = word.partition("/")
    if game in games.GAMES and not is_file:
        ruleset = games.ruleset(game)
        if name not in (built_in := ruleset.scenarios.built_in()):
            raise BadInput(game, unknown(ruleset.noun, name, built_in))
        expect_quest(quest, 1)
        return Scenario(Opened.checked(ruleset, built_in[name]))
    if not isinstance(opened := _sound(source, quest), Opened):
        raise BadInput(os.fspath(source), "it holds no scenario")
    return Scenario(opened)


def _warband(ruleset: Ruleset, scenario: Any, source: File) -> str:
    if not (forces := ruleset.forces):
        raise BadInput("warbands", f"{ruleset.name} has none")
    force = forces.built_in().get(os.fspath(source).removeprefix(f"{ruleset.id}/"))
    if force is None:
        if not isinstance(opened := _sound(source), OpenedForce):
            raise BadInput(os.fspath(source), "it holds no warband")
        force = opened.force
    if reasons := forces.barred(force, scenario):
        raise BadInput(os.fspath(source), " ".join(reasons))
    return forces.write(force)


def _sound(source: File, quest: int = 1) -> object:
    try:
        opened = open_path(Path(source), quest=quest)
        for problem in opened.problems:
            if problem.level == "error":
                raise BadInput(problem.where, problem.message)
    except BadInput as error:
        raise BadInput(os.fspath(source), str(error)) from None
    return opened
