"""What a quest file may add to the printed game (HQ-QUEST-3 to HQ-QUEST-8).

A rule only tells `due_triggers` that something has happened. `triggers` runs those that fall due:
it tests their `conditions`, and hands each step to `figure_effects` or `map_effects`.
"""
