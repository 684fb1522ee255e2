"""A referee for tabletop dungeon games.

The public surface is the names in `__all__` and `undercroft.rl.env` (see docs/api.md), the
`undercroft` command, the files that it reads and writes, and the addresses that docs/commands.md
lists. Every other module and route is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from undercroft.api import (
        Action,
        BadInput,
        Figure,
        Game,
        Results,
        Scenario,
        Turn,
        generate,
        load,
        scenarios,
    )

__all__ = [
    "Action", "BadInput", "Figure", "Game", "Results", "Scenario", "Turn",
    "generate", "load", "scenarios",
]  # fmt: skip


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    """Imported on first use, so that the command starts quickly."""
    if name in __all__:
        return getattr(import_module("undercroft.api"), name)
    raise AttributeError(f"module 'undercroft' has no attribute {name!r}")
