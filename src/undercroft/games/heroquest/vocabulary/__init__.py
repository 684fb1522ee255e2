"""The words in which packs and quests say what things do.

Nothing here imports a rule. A verb is carried out by the `Use` of `rules/abilities.py`, and valued
by the `Estimate` of `bots/estimate.py`.
"""
