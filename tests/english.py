"""A game in English, for tests that compare what it says with strings."""

from dataclasses import replace
from functools import wraps

from undercroft.core.screen.language import ENGLISH

english = ENGLISH.rendered


class InEnglish:
    """A screen, a bot, a module or the like, whose functions all answer in English."""

    def __init__(self, inner):
        self._inner = inner

    def __getattr__(self, name):
        found = getattr(self._inner, name)
        if not callable(found) or isinstance(found, type):
            return english(found)
        return wraps(found)(lambda *args, **named: english(found(*args, **named)))


def in_english(ruleset):
    """Its screen, calls for dice, corrections, party, forces and set-up form. Not its rules."""
    parts = ("screen", "real_dice", "corrector", "campaign", "forces", "scenarios", "odds")
    return replace(
        ruleset,
        **{name: InEnglish(part) for name in parts if (part := getattr(ruleset, name))},
        **{name: english(getattr(ruleset, name)) for name in ("chairs", "options", "standing")},
    )
