"""Positions with The Long Ebb on, and perhaps a pack of the test's own, called "mine"."""

from functools import cache

import msgspec

from tests.advanced.position import position
from undercroft.core.content.pack import Source
from undercroft.core.files.problems import BadInput
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.rules import encounters, zones
from undercroft.games.advanced.ruleset import RULESET

HEAD = 'kind = "pack"\nformat = 1\ngame = "advanced"\nid = "mine"\nname = "Mine"\n'


def pack(text):
    """As a scenario holds it."""
    return msgspec.to_builtins(Source((("mine.toml", HEAD + text),)))


@cache
def sources(own=""):
    return [pack(own)] if own else msgspec.to_builtins(RULESET.packs_among([], ["ebb"]))


def refused(text):
    """Why a pack of this text is; "" if it is not."""
    try:
        Catalogue.of([msgspec.convert(pack(text), Source)])
    except BadInput as error:
        return str(error)
    return ""


def board(drawing, *kinds, own="", **more):
    """The first monsters are of these kinds. Any goes by its place too: "monster", "monster 2"."""
    game = position(drawing, sources=sources(own), **more)
    for place, kind in enumerate(kinds):
        old, new = game.known.monsters[place], encounters.muster(game.state, kind)
        new.at, new.met_at, new.home, new.confronted = old.at, old.at, old.home, True
        game.known.monsters[place] = new
        new.id = old.id
    zones.refocus(game.known)
    return game.check()
