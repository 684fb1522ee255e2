"""How large a playtest may be. docs/playtesting.md states these figures."""

MOST_GAMES = 1_000_000
MOST_WORKERS = 256
MOST_QUESTS = 50  # in a campaign
