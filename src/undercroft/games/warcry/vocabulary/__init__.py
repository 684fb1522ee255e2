"""The words in which packs and warbands say what abilities do.

Nothing here imports a rule. A verb is carried out by the `Resolution` of `rules/effects.py`, and
valued by the `Estimate` of `bots/estimate.py`.
"""
