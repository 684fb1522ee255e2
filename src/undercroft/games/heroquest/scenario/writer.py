"""A quest as TOML, which the reader turns back into the same quest."""

from undercroft.core.files.writing import dump
from undercroft.games.heroquest.scenario.schema import Quest


def write(quest: Quest) -> str:
    return dump(quest)
