"""What is kept in the data folder: games, quests, parties, forces and who may come in."""
