"""The symbols of a game's expansions, which a page gets only if its packs use them."""

import re
from collections.abc import Iterable
from functools import cache
from xml.etree import ElementTree

from undercroft.core.content.catalogue import Catalogue
from undercroft.core.content.expansions import Expansion

_REFERENCE = re.compile(r'(?:url\(|href=")#([^")]+)')


@cache
def drawings(expansion: Expansion) -> dict[str, str]:
    """The markup of each symbol and definition, by its id."""
    found = {}
    for file in expansion.art:
        root = ElementTree.fromstring(file.read_bytes())
        for each in root.iter():
            each.tag = each.tag.rpartition("}")[2]
        for each in (*root, *root.iterfind("defs/*")):
            if id_ := each.get("id"):
                found[id_] = ElementTree.tostring(each, "unicode")
    return found


def symbol_ids(kind: type[Catalogue]) -> list[str]:
    found = (pair for each in kind.expansions() for pair in drawings(each).items())
    return [id_ for id_, markup in found if markup.startswith("<symbol")]


def needed(kind: type[Catalogue], wanted: Iterable[str]) -> str:
    """Those of these that are an expansion's, with all that they draw on."""
    known = {id_: markup for each in kind.expansions() for id_, markup in drawings(each).items()}
    found, waiting = {}, list(wanted)
    while waiting:
        if (id_ := waiting.pop()) in known and id_ not in found:
            found[id_] = known[id_]
            waiting += _REFERENCE.findall(known[id_])
    return "".join(found.values())
