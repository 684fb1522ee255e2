"""The faces that a scenario's own monster may give as its `art`."""

from undercroft.games.advanced.catalogue import FOLLOWERS, MONSTERS

PORTRAITS = (
    *MONSTERS, *FOLLOWERS,
    "goblin", "orc", "fimir", "skeleton", "skeleton-archer", "mummy", "chaos-warrior", "gargoyle",
    "ghoul", "wight", "necromancer", "ogre", "spider", "monster",
)  # fmt: skip
