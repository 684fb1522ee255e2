"""A warband from Warcrier's text, which names its fighters and gives no profiles."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from undercroft.core.content.forces import Picks
from undercroft.core.files.problems import BadInput, Problem
from undercroft.core.files.text import letters, nearest, quoted, slug
from undercroft.formats.warcry import NO_ABILITIES
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.warband import recruiting
from undercroft.games.warcry.warband.recruiting import Available
from undercroft.games.warcry.warband.schema import Warband

MAX_LINES, MAX_LINE = 200, 300

_BULLET = re.compile(r"[-*\u2022\u2013\u2014] ?(?=[^-\u2013\u2014 ])|[0-9]{1,2}[.)] ")
_COST = r"\( ?([0-9]{1,5}) ?(?:pts?|points)\b"
_FIGHTER = re.compile(rf"(.+?) ?{_COST}([^()]*)\)[,;.]?", re.I)
_TOTALS = re.compile(r"[0-9,]+ ?(?:pts|points) ?\| ?([0-9]{1,4}) fighters?\b", re.I)
_TRIM = re.compile(r"```\w*|[-\u2013\u2014]*|generated on .*", re.I)
_QUOTED = re.compile("^[\"'\u2018\u201c\u201e](.*)[\"'\u2019\u201c\u201d]$")
_HOW = "import its faction's fighters (JSON) first"


class _Line(NamedTuple):
    where: str
    name: str
    points: int
    leads: bool


def is_one(text: str) -> bool:
    lines = _lines(text[: MAX_LINES * MAX_LINE])
    if any(re.match(r"(version|game) ?=", line, re.I) for line in lines):
        return False
    return any(_TOTALS.match(line) or (_BULLET.match(line) and _entry(line)) for line in lines)


def _lines(text: str) -> list[str]:
    """Without a chat's quoting and bold type."""
    lines = text.replace("**", "").split("\n")
    return [" ".join(line.split()).removeprefix("> ")[:MAX_LINE] for line in lines]


def _entry(line: str) -> re.Match[str] | None:
    return _FIGHTER.fullmatch(line[bullet.end() :] if (bullet := _BULLET.match(line)) else line)


def read(text: str, content: Catalogue, owned: Sequence[Warband]) -> tuple[Warband, list[Problem]]:
    name, faction, lines = _parse(text)
    known = recruiting.pool(content, owned)
    spellings = {letters(each.profile.faction): each.profile.faction for each in known.values()}
    if letters(faction) not in spellings:
        hint = _hint(faction, spellings)
        raise BadInput("faction", f"your library has no fighters of {quoted(faction)}; {hint}")
    faction = spellings[letters(faction)]
    alliance = slug(recruiting.alliance_of(faction, known))
    own = {key: each for key, each in known.items() if slug(each.profile.faction) == slug(faction)}
    allies = {key: each for key, each in known.items() if slug(each.profile.alliance) == alliance}
    keys = [_match(line, own, allies) for line in lines]
    heroes = [key for key in keys if key in own and "hero" in own[key].profile.runemarks]
    leaders = [key for key, line in zip(keys, lines, strict=True) if line.leads] + heroes
    wanted = Picks(name, faction, dict(Counter(keys)), next(iter(leaders), ""))
    warband = recruiting.assemble(content, wanted, owned, None)
    warnings = [
        Problem("warning", line.where, f"{line.name} costs {cost} in your library, which counts")
        for key, line in zip(keys, lines, strict=True)
        if (cost := known[key].profile.points) != line.points
    ]
    return warband, warnings + [NO_ABILITIES] * any(not known[k].source.abilities for k in keys)


def _parse(text: str) -> tuple[str, str, list[_Line]]:
    """Its name, its faction and its fighters."""
    if text.strip().count("\n") >= MAX_LINES:
        raise BadInput("file", f"a roster has at most {MAX_LINES} lines")
    head, fighters, stated = list[str](), list[_Line](), None
    for n, line in enumerate(_lines(text), 1):
        if totals := _TOTALS.match(line):
            if stated is not None:
                raise BadInput(f"line {n}", "a second roster begins; put each in its own file")
            stated = int(totals[1])
        elif found := _entry(line):
            leads = "leader" in found[3].casefold()
            fighters.append(_Line(f"line {n}", found[1], int(found[2]), leads))
        elif _TRIM.fullmatch(line):
            continue
        elif not fighters and stated is None:
            head.append(line)
        elif _BULLET.match(line) or re.search(_COST, line, re.I):
            raise BadInput(f"line {n}", "expected a fighter, as in: - Name (100pts)")
    if not head:
        raise BadInput("faction", "the faction's name must stand on a line above the fighters")
    if stated not in (None, len(fighters)):
        raise BadInput("file", f"it says {stated} fighters, but lists {len(fighters)}")
    return _QUOTED.sub(r"\1", head[-2:][0]), head[-1], fighters


def _hint(word: str, spellings: dict[str, str]) -> str:
    near = nearest(letters(word), spellings, 80)
    return f"did you mean {quoted(spellings[near])}? If not, {_HOW}" if near else _HOW


def _match(line: _Line, own: dict[str, Available], allies: dict[str, Available]) -> str:
    """In the faction, and then in its alliance; of namesakes there, one of that cost."""
    for among in (own, allies):
        if keys := [
            k for k, each in among.items() if letters(each.profile.name) == letters(line.name)
        ]:
            return next((k for k in keys if among[k].profile.points == line.points), keys[0])
    names = {letters(each.profile.name): each.profile.name for each in allies.values()}
    hint = _hint(line.name, names)
    raise BadInput(line.where, f"your library has no fighter {quoted(line.name)}; {hint}")
