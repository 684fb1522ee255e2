"""The combat die, and what the red dice must show against a spell (HQ-CAST-4)."""

from undercroft.core.engine.dice import Die

SKULL, WHITE_SHIELD, BLACK_SHIELD = 1, 2, 3
COMBAT_DIE = Die("combat", (SKULL, SKULL, SKULL, WHITE_SHIELD, WHITE_SHIELD, BLACK_SHIELD))
SAVES_ON, BREAKS_ON = 5, 6
