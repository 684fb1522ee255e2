"""Private: a folder, a zip or a file of many quests, as one book."""
