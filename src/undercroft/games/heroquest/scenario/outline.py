"""A quest's entry in `undercroft check --json`."""

from typing import Any

from undercroft.games.heroquest.scenario.schema import Quest


def outline(quest: Quest) -> dict[str, Any]:
    return {
        "monsters": [
            {"kind": monster.kind, "x": monster.at[0], "y": monster.at[1]}
            | ({"name": monster.name} if monster.name else {})
            | ({"species": monster.species} if monster.species else {})
            for monster in quest.monsters
        ],
        "doors": [
            {"a": list(door.a), "b": list(door.b), "secret": door.secret} for door in quest.doors
        ],
    }
