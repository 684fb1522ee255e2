"""The Warcry community's files: fighter data, and Warcrier's rosters."""

from undercroft.core.files.problems import Problem

NO_ABILITIES = Problem(
    "warning",
    "file",
    "These fighters have the universal and dungeon abilities. Their own are absent until you add "
    "them to the warband's TOML file.",
)
