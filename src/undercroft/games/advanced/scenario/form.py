"""What the players settle before a quest."""

from collections.abc import Mapping

from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Field
from undercroft.games.advanced.catalogue import READY_PARTY
from undercroft.games.advanced.scenario.schema import Scenario

MAX_NAME = 30

_FIELDS = (
    Field(
        "party",
        "Party",
        choices={
            "ready": "The ready party",
            "rolled": "Roll up new Heroes, and equip them in town",
        },
    ),
    Field("names", "Names", "For new Heroes, with commas between. Leave it empty for ours."),
)


def fields(scenario: Scenario) -> tuple[Field, ...]:
    return _FIELDS


def names(answers: Mapping[str, str]) -> list[str]:
    found = [name.strip() for name in answers.get("names", "").split(",") if name.strip()]
    if len(found) > len(READY_PARTY):
        raise BadInput("names", f"a party has at most {len(READY_PARTY)} Heroes")
    if any(len(name) > MAX_NAME for name in found):
        raise BadInput("names", f"a name may have at most {MAX_NAME} characters")
    return found
