"""Private: Advanced HeroQuest."""
