"""Advanced HeroQuest as people meet it."""
