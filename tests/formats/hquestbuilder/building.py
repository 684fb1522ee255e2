"""Small hQuestBuilder files, written as its editor would.

The stairs are on B2 to C3, in the top left room. A door on C5 leads east from it, to B6 to D9.
"""

import json
from urllib.parse import quote

from tests.heroquest.position import begin
from undercroft.formats.opening import open_bytes
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.scenario import reader, writer

USUAL = {"C3": "door:staircaseS annotation:letterA", "C5": "door:doorE"}


def entry(notes="", title="The Cellar", narrative="", wandering="Orc", bare=False, **map_):
    """A square is given as "layer:id layer:id", or as a lone letter or number."""
    squares = {}
    for key, layers in (map_ if bare else USUAL | map_).items():
        if layers.isalnum():
            layers = f"annotation:{'number' if layers.isdigit() else 'letter'}{layers}"
        squares[key] = dict(each.split(":", 1) for each in layers.split())
    texts = {"title": title, "narrative": narrative, "notes": notes, "wanderingMonster": wandering}
    return {key: quote(text) for key, text in texts.items()} | {"map": squares}


def file(*entries):
    return json.dumps([[], *entries]).encode()


def sound(opened):
    """Every import must pass the checker, and come back whole from our own format."""
    assert [problem for problem in opened.problems if problem.level == "error"] == []
    assert reader.read(writer.write(opened.scenario)) == opened.scenario
    return opened.scenario, [problem.message for problem in opened.problems]


def imported(notes="", **more):
    """The quest, and its warnings."""
    return sound(open_bytes(file(entry(notes, **more)), "cellar.hqb"))


def steps(body, **map_):
    """Of one block, which must import with no warning."""
    quest, warnings = imported(f"{{[[(A), ON_NEW_TURN]]{body}}}", **map_)
    assert [each for each in warnings if "A flag is tested" not in each] == []
    return quest.triggers[0].effects


def played(notes, heroes="B", dice="", **more):
    """The first hero stands on B2."""
    return begin(imported(notes, **more)[0], heroes, dice)


def said(game):
    return [event.text for event in game.told(ev.Told)]


def warns(warnings, words):
    return any(words in warning for warning in warnings)
