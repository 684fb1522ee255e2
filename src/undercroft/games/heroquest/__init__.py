"""HeroQuest."""
