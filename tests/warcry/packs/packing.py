"""Packs for the tests, and battles played with them."""

from pathlib import Path

from msgspec.structs import replace

from undercroft.core.content.pack import Source
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.warcry.ruleset import RULESET

ROOT = Path(__file__).parents[3]
MIRE = Source.of_folder(ROOT / "tests/packs/mire")
CUTTINGS = replace(
    RULESET.scenarios.read((ROOT / "tests/packs/mire/scenarios/cuttings.toml").read_text("utf-8")),
    sources=(MIRE,),
)


def pack(entries):
    head = 'kind = "pack"\nformat = 1\ngame = "warcry"\nid = "own"\nname = "Own"\n'
    return Source((("own.toml", head + entries),))


def battle(scenario, seed, rounds=5, level="standard", forces=None, **answers):
    """The simulation after so many rounds, and its log."""
    setup, log = Setup({"red": "standard", "blue": level}, (), answers, forces=forces or {}), []
    played = Simulation(RULESET, scenario, setup, seed, log.append)
    while played.is_running() and played.state.round <= rounds:
        seat, decision = played.decide()
        played.apply(seat, decision.action)
        assert not RULESET.invariants(played.state)
    return played, log
