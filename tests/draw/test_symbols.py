import re
from collections import Counter

from undercroft import games
from undercroft.draw import symbols

FILES = [games.ruleset(game).art for game in games.GAMES]


def ids(*files):
    return re.findall(r' id="([^"]+)"', "".join(map(symbols.inside, files)))


def test_all_games_art_can_share_a_page():
    assert [name for name, count in Counter(ids(symbols.COMMON, *FILES)).items() if count > 1] == []


def test_a_games_art_draws_only_on_its_own_and_the_common_file():
    for file in (symbols.COMMON, *FILES):
        used = re.findall(r'(?:url\(|href=")#([^")]+)', symbols.inside(file))
        assert set(used) - set(ids(symbols.COMMON, file)) == set()
