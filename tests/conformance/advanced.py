"""Advanced HeroQuest, under the solo rules and with a game master."""

ALL_SEEING = ("master",)


def cases():
    return []
