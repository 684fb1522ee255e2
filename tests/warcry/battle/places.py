"""Points for bases of 32 mm."""

RADIUS = 32 / 25.4 / 2
HERE = (5, 5)


def east(gap, of=HERE):
    """With so many inches between the bases."""
    return of[0] + 2 * RADIUS + gap, of[1]


def north(gap, of=HERE):
    return of[0], of[1] + 2 * RADIUS + gap
