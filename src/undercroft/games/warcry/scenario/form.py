"""What the players settle before a battle."""

from collections.abc import Mapping

import msgspec

from undercroft.core.engine.game import Setup
from undercroft.core.engine.table import Seat
from undercroft.core.files.problems import BadInput
from undercroft.core.ruleset import Field
from undercroft.games.warcry.catalogue import TWISTS, VICTORIES
from undercroft.games.warcry.scenario.schema import Scenario
from undercroft.games.warcry.state import SEATS
from undercroft.games.warcry.warband import checker, library, reader
from undercroft.games.warcry.warband.schema import Warband

_DRAWN = {"drawn": "Drawn at random"}
_PLACING = Field(
    "placing",
    "Setting up",
    "Battle groups, terrain features, where fighters start, and objectives.",
    {"referee": "The referee sets up", "players": "The players set up"},
)
_GISTS = {
    **dict.fromkeys("124", "four corners"),
    **dict.fromkeys("35", "both ends and the north corners"),
    "6": "both ends and the south corners",
    "hold": "keep more objectives",
    "assault": "storm the defender's objectives",
    "hoard": "carry off more treasure",
    "attrition": "lose less in each round",
    "purge": "take down half of the defenders",
    "escape": "the defenders run for one edge",
    "early-reserves": "they come in round 2",
    "wild-fortune": "two wild dice a round",
    "rotten-bridges": "all start weakened",
    "gloom": 'nobody sees past 6"',
    "trapped-doors": "passing one may hurt",
    "fatigue": "moving costs Toughness",
}


def fields(scenario: Scenario) -> list[Field]:
    names = {name: each.name for name, each in library.built_in().items()}
    names = {scenario.warband: names[scenario.warband]} | names if scenario.warband else names
    found = [
        Field(seat, f"{seat.capitalize()} warband", choices=names, force_of=seat) for seat in SEATS
    ]
    cards: dict[str, dict[str, str]] = {
        "deployment": {str(number): f"Card {number}" for number in range(1, 7)},
        "victory": {name: name.capitalize() for name in VICTORIES},
        "twist": {name: name.replace("-", " ").capitalize() for name in (*TWISTS, "none")},
    }
    for name, choices in cards.items():
        if not getattr(scenario, name) and (name != "twist" or scenario.terrain.dungeon):
            told = {k: f"{v}: {_GISTS[k]}" if k in _GISTS else v for k, v in choices.items()}
            found.append(Field(name, name.capitalize(), choices=_DRAWN | told))
    return [*found, _PLACING]


def settled(scenario: Scenario, answers: Mapping[str, str]) -> Scenario:
    """With the cards that the players have named."""
    named = {
        name: int(answer) if name == "deployment" else answer
        for name in ("deployment", "victory", "twist")
        if (answer := answers.get(name, "drawn")) != "drawn"
    }
    return msgspec.structs.replace(scenario, **named)


def warband(scenario: Scenario, setup: Setup, seat: Seat) -> Warband:
    """The seat's own, or else a built-in one. It must be legal for this battle."""
    built_in = library.built_in()
    if not (text := setup.forces.get(seat)):
        return built_in[setup.answers.get(seat) or scenario.warband or next(iter(built_in))]
    chosen = reader.read(text)
    if reasons := checker.barred(chosen, scenario.terrain.dungeon):
        raise BadInput(f"{seat} warband", " ".join(reasons))
    return chosen
