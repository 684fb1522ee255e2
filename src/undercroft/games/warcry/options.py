"""The switches at set-up."""

from undercroft.core.ruleset import Option
from undercroft.core.screen.message import say

OPTIONS = (Option("before_2025", "WC-ABL-7", say("Abilities and Counter as before November 2025")),)
PRESETS: dict[str, tuple[str, ...]] = {}
