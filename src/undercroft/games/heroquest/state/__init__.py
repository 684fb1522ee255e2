"""A quest in play: what the heroes know, and what only the Dark Master does."""

from msgspec import Struct

from undercroft.games.heroquest.state.dungeon import Door, Passage, Piece, Pile, Trap
from undercroft.games.heroquest.state.figures import (
    HEROES_SIDE,
    MASTER,
    MASTER_SIDE,
    Figure,
    Hero,
    Monster,
    Who,
)
from undercroft.games.heroquest.state.hidden import (
    Armed,
    Deed,
    Harm,
    Hidden,
    Lock,
    Lurker,
    Note,
    Noted,
    Secrets,
    Treasure,
    take,
)
from undercroft.games.heroquest.state.known import Away, Goal, GoalStatus, Known, Surprise, Turn
from undercroft.games.heroquest.state.terrain import Patch

__all__ = [
    "HEROES_SIDE", "MASTER", "MASTER_SIDE", "Armed", "Away", "Deed", "Door", "Figure", "Goal",
    "GoalStatus", "Harm", "Hero", "Hidden", "Known", "Lock", "Lurker", "Monster", "Note", "Noted",
    "Passage", "Patch", "Piece", "Pile", "Secrets", "State", "Surprise", "Trap", "Treasure", "Turn",
    "View", "Who", "take",
]  # fmt: skip


class State(Struct, omit_defaults=True):
    known: Known
    hidden: Hidden
    party: str = ""  # as an older release wrote it when the quest ended: a party's past names that


class View(Struct):
    known: Known
    hidden: Hidden | None = None  # the Dark Master's alone
