"""A quest's entry in `undercroft check --json`."""

from typing import Any

from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.scenario import script
from undercroft.games.heroquest.scenario.schema import FurtherBoard, Monster, Quest
from undercroft.games.heroquest.vocabulary.quest_figures import AddMonster


def outline(quest: Quest) -> dict[str, Any]:
    tables: list[Quest | FurtherBoard] = [quest, *quest.boards]
    catalogue, boards = quest.catalogue, list(enumerate(tables, 1))
    standing = [
        _monster(catalogue, each) | ({"board": number} if number > 1 else {})
        for number, board in boards
        for each in board.monsters
    ]
    later = [
        _monster(catalogue, each) | ({"board": number} if number > 1 else {}) | {"later": True}
        for number, board in boards
        for each in script.only(AddMonster, script.effects(board.triggers))
    ]
    return {
        "monsters": standing[: len(quest.monsters)],
        "more_monsters": standing[len(quest.monsters) :] + later,
        "doors": [
            {"a": list(door.a), "b": list(door.b), "secret": door.secret} for door in quest.doors
        ],
        "goals": [{"kind": goal.kind} for goal in quest.goals],
    }


def _monster(catalogue: Catalogue, monster: Monster | AddMonster) -> dict[str, Any]:
    """A kind that is unknown, which is an error, has no numbers."""
    usual, (x, y) = catalogue.monsters.get(monster.kind), monster.at or (None, None)
    numbers = {
        key: getattr(usual, key, None) if (own := getattr(monster, key)) is None else own
        for key in ("attack", "defend", "body")
    }
    return (
        {"kind": monster.kind, "x": x, "y": y}
        | ({"name": monster.name} if monster.name else {})
        | ({"species": monster.species} if monster.species else {})
        | numbers
    )
