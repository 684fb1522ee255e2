"""Warcry, which hides nothing."""

ALL_SEEING = ("red", "blue")


def cases():
    return []
