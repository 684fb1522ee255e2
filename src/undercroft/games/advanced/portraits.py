"""The faces of Heroes and monsters, as ids in the art file."""

from undercroft.games.advanced.catalogue import FOLLOWERS, MONSTERS
from undercroft.games.advanced.state import Model

# Those that a scenario's own monster may give as its `art`.
PORTRAITS = (
    *MONSTERS, *FOLLOWERS,
    "goblin", "orc", "fimir", "skeleton", "skeleton-archer", "mummy", "chaos-warrior", "gargoyle",
    "ghoul", "wight", "necromancer", "ogre", "spider", "monster",
)  # fmt: skip


def hero(model: Model, calling: str = "") -> str:
    """Each seat has its own colours and device, so that two Elves can be told apart."""
    return f"{model.seat}-{model.kind}-{calling or model.calling or 'warrior'}"
