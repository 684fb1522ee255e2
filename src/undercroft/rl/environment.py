"""The AEC environment: an agent for each seat that no bot plays."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, get_args

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from undercroft.api import sights
from undercroft.api.scenario import File, Heroes, Packs, Player, Scenario, load
from undercroft.api.sights import Action
from undercroft.core.engine.game import PERSON
from undercroft.core.files.problems import BadInput
from undercroft.rl import observing
from undercroft.rl.observing import SLOTS

NEXT_PAGE = SLOTS - 1


def env(
    scenario: File | Scenario,
    *,
    bots: Mapping[str, Player] = {},
    heroes: Heroes = None,
    options: Sequence[str] = (),
    settings: Mapping[str, str] = {},
    warbands: Mapping[str, File] = {},
    packs: Packs = (),
    max_steps: int = 10_000,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo `AECEnv`. The arguments are as for `Scenario.start`."""
    loaded = scenario if isinstance(scenario, Scenario) else load(scenario)
    setup: dict[str, Any] = {"bots": bots, "heroes": heroes, "options": options}
    setup |= {"settings": settings, "warbands": warbands, "packs": packs}
    return OrderEnforcingWrapper(_Environment(loaded, setup, max_steps, render_mode))


class _Environment(AECEnv):  # type: ignore[misc]
    def __init__(
        self, scenario: Scenario, setup: dict[str, Any], max_steps: int, render_mode: str | None
    ) -> None:
        super().__init__()
        self._scenario, self._setup, self._max_steps = scenario, setup, max_steps
        self._seeds = Random()
        kinds = map(sights.kind_of, get_args(scenario._ruleset.types.action))
        self._kinds = [sights.ANSWER, *kinds]
        self.render_mode = render_mode
        self.metadata = {"name": f"undercroft_{scenario.game}_v0", "render_modes": ["ansi"]}
        seats = scenario._setup(usual=PERSON, **setup)[1].seats
        self.possible_agents = [seat for seat, player in seats.items() if player == PERSON]
        if not self.possible_agents:
            raise BadInput("bots", "they have every side, which leaves no agent")
        self.action_spaces = {seat: spaces.Discrete(SLOTS) for seat in self.possible_agents}
        self.observation_spaces = {seat: _observation_space() for seat in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        if seed is not None:
            self._seeds.seed(int(seed))
        self._game = self._scenario.start(seed=self._seeds.getrandbits(63), **self._setup)
        self._steps = 0
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._take_stock()

    def step(self, action: int | None) -> None:
        seat = self.agent_selection
        if self.terminations[seat] or self.truncations[seat]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < SLOTS or not self._mask(seat)[action]:
            raise BadInput("action", f"{action} is not in the action mask")
        self._steps += 1
        self._cumulative_rewards[seat] = 0.0
        if action == NEXT_PAGE:
            self._take_stock(self._first + NEXT_PAGE)
        else:
            self._game.play(self._page(seat)[action])
            self._take_stock()

    def _take_stock(self, first: int = 0) -> None:
        turn, winner, play = self._game.turn, self._game.winner, self._game._stepping
        self._actions = turn.actions if turn else ()
        self._first = first if first < len(self._actions) else 0
        self.agent_selection = turn.seat if turn else self.agent_selection
        is_over = not turn and play.game.outcome(play.state) is not None
        is_cut = not is_over and (not turn or self._steps >= self._max_steps)
        self.terminations = dict.fromkeys(self.agents, is_over)
        self.truncations = dict.fromkeys(self.agents, is_cut)
        sides = self._scenario.sides
        self.rewards = {
            seat: (1.0 if sides[seat] == winner else -1.0) if winner else 0.0
            for seat in self.agents
        }
        self.infos = {seat: {"actions": self._page(seat)} for seat in self.agents}
        self._accumulate_rewards()

    def _page(self, seat: str) -> Sequence[Action]:
        is_theirs = seat == self.agent_selection
        return self._actions[self._first : self._first + NEXT_PAGE] if is_theirs else ()

    def _mask(self, seat: str) -> Any:
        mask, page = np.zeros(SLOTS, np.int8), self._page(seat)
        mask[: len(page)] = 1
        mask[NEXT_PAGE] = bool(page) and len(self._actions) > NEXT_PAGE
        return mask

    def observe(self, agent: str) -> dict[str, Any]:
        play = self._game._stepping
        scene = sights.scene(play.ruleset, play.game.view(play.state, agent), agent)
        numbers = observing.observation(scene, self._page(agent), self._kinds)
        return {"observation": numbers, "action_mask": self._mask(agent)}

    def render(self) -> str | None:
        """The log, as the seat to act knows it."""
        return "\n".join(self._game.log(self.agent_selection)) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing to let go of."""


def _observation_space() -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (observing.SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (SLOTS,), np.int8),
    )
