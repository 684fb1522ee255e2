"""One game of a playtest, played again into the saved games."""

from importlib.metadata import version
from pathlib import Path

import msgspec

from undercroft import games
from undercroft.core.files.text import digest
from undercroft.lab.plan import Plan, opening
from undercroft.server.data import starting
from undercroft.server.data.scenario_library import Quest
from undercroft.server.data.store import Store


def replay_id(plan: Plan, ticket: str) -> str:
    """The same for the same game, whichever playtest it was in, so that it is stored once."""
    seed, last = plan.read_ticket(ticket)
    is_campaign = plan.kind == "campaign"
    stages = (plan.stages, last) if is_campaign else plan.stages[last : last + 1]
    causes = version("undercroft"), plan.game, stages, seed
    return digest(msgspec.json.encode(causes, order="deterministic").decode())


def keep_replay(folder: Path, plan: Plan, ticket: str) -> str:
    """Its id."""
    ruleset = games.ruleset(plan.game)
    scenario, setup, seed = opening(ruleset, plan, ticket)
    quest = Quest("playtest", ruleset, scenario)
    name = f"{quest.cover.name[:45]} (playtest {ticket})"
    return starting.play_out(Store(folder), quest, setup, seed, name, replay_id(plan, ticket))
