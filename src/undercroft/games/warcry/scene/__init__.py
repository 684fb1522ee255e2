"""HeroQuest as people meet it."""
