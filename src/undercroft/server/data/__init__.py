"""What is kept in the data folder: games, quests, parties, forces and who may come in.

Here and above, a *game* is one saved playing, and its *ruleset* is HeroQuest or the like. A *quest*
is any ruleset's scenario as it stands in the library, with the reference by which it is found.
"""
