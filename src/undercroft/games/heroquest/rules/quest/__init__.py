"""What a quest file may add to the printed game (HQ-QUEST-3 to HQ-QUEST-8).

A rule only tells `due_triggers` that something has happened, and `triggers` runs those that fall
due. `figure_effects` and `map_effects` carry out a quest's verbs, for a trigger or for a card.
"""
