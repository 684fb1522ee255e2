"""What the players settle before a quest."""

from collections.abc import Mapping

from undercroft.core.ruleset import Field, listed_names
from undercroft.games.advanced.catalogue import READY_PARTY
from undercroft.games.advanced.scenario.schema import Scenario

_FIELDS = (
    Field(
        "party",
        "Party",
        "New Heroes are equipped in town, and take the ready party's seats below.",
        choices={"ready": "The ready party", "rolled": "Roll up new Heroes"},
        new_in=tuple(READY_PARTY),
    ),
    Field(
        "names",
        "Names",
        "For new Heroes, with commas between. Leave it empty for ours.",
        new_in=tuple(READY_PARTY),
    ),
)


def fields(scenario: Scenario) -> tuple[Field, ...]:
    return _FIELDS


def names(answers: Mapping[str, str]) -> list[str]:
    return listed_names(answers, "names", len(READY_PARTY))
