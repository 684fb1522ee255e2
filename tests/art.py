import re

from undercroft.draw.symbols import COMMON, inside


def art_ids(file):
    """Those that a game with this file may give as `art`."""
    return set(re.findall(r'<symbol id="([^"]+)"', inside(COMMON) + inside(file)))
