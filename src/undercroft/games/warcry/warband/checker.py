"""What is wrong with a warband, or with a list of fighters. One with no error can be played."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import islice
from math import pi

from msgspec.structs import replace

from undercroft.core.files.checking import in_stages
from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import entry, inside
from undercroft.core.files.text import quoted, slip_for, slug, unknown
from undercroft.games.warcry.warband import muster, vocabulary
from undercroft.games.warcry.warband.schema import ARTS, Profile, Warband

MAX_FIGHTERS = {"warband": 100, "fighters": 2000}
MAX_ABILITIES, MAX_WEAPONS, MAX_RUNEMARKS = 60, 4, 8
MAX_NAME, MAX_TEXT = 100, 2000
MAX_FOOTPRINT = 60  # square inches of bases: with more, two warbands may not fit on the board
CORE_MARKS = ("hero", "fly", "beast", "mount", "monster", "ally", "thrall", "wraith", "wall-runner")
ALLIANCES = ("order", "chaos", "death", "destruction")

_MARK_KEYS = ("runemarks", "any_of", "none_of")
_MOST_STRANGE, _MOST_SEARCHED = 30, 1000  # runemarks: finding the nearest word is slow
_PROSE = ("story", "text")


def check(warband: Warband) -> list[Problem]:
    return in_stages(warband, [_sizes], [_contents], [_legality])


def words(where: str, **texts: str) -> Iterator[Problem]:
    """A name is not empty, and no text is endless."""
    for key, text in texts.items():
        if key == "name" and not text.strip():
            yield Problem("error", inside(where, key), "it is empty")
        if key not in _PROSE and any(char < " " for char in text[:MAX_NAME]):
            yield Problem("error", inside(where, key), "it has a line break or control character")
    yield from lengths(where, **texts)


def lengths(where: str, **texts: str) -> Iterator[Problem]:
    for key, text in texts.items():
        if len(text) > (most := MAX_TEXT if key in _PROSE else MAX_NAME):
            yield Problem("error", inside(where, key), f"it is longer than {most:,} characters")


def _too_many(where: str, count: int, most: int) -> Iterator[Problem]:
    if count > most:
        yield Problem("error", where, f"there are {count:,}; the limit is {most:,}")


def _sizes(warband: Warband) -> Iterator[Problem]:
    yield from _too_many("fighters", len(warband.fighters), MAX_FIGHTERS[warband.kind])
    yield from _too_many("abilities", len(warband.abilities), MAX_ABILITIES)
    yield from words(
        "",
        name=warband.name,
        faction=warband.faction,
        alliance=warband.alliance,
        story=warband.story,
    )
    if warband.kind == "warband" and not warband.faction.strip():
        yield Problem("error", "faction", "a warband needs one")


def _contents(warband: Warband) -> Iterator[Problem]:
    seen: dict[str, Profile] = {}
    marks = {slug(warband.faction)}
    yield from _slip("alliance", warband.alliance, ALLIANCES)
    for n, profile in enumerate(warband.fighters):
        where, plain = entry("fighters", n), replace(profile, count=1, leader=False)
        yield from _profile(where, profile)
        if not (profile.faction or warband.faction).strip():
            yield Problem("error", inside(where, "faction"), "give one here, or at the top")
        if seen.setdefault(muster.key(warband, profile), plain) != plain:
            yield Problem("error", where, f"a different fighter is also {quoted(profile.name)}")
        marks |= {*profile.runemarks[:MAX_RUNEMARKS], slug(profile.faction)}
    for name, ability in warband.abilities.items():
        where = inside("abilities", name[:60])
        yield from words(where, id=name, name=ability.name, text=ability.text, rule=ability.rule)
        for key in _MARK_KEYS:
            yield from _too_many(inside(where, key), len(getattr(ability, key)), MAX_RUNEMARKS)
        yield from vocabulary.check(where, ability)
    yield from _strange_marks(warband, marks)


def _strange_marks(warband: Warband, marks: set[str]) -> Iterator[Problem]:
    """Those that an ability names and no fighter has."""
    known = sorted(filter(None, marks))[:_MOST_SEARCHED]
    strange = (
        (inside("abilities", name[:60]), key, mark)
        for name, ability in warband.abilities.items()
        for key in _MARK_KEYS
        for mark in getattr(ability, key)[:MAX_RUNEMARKS]
        if mark not in marks
    )
    for where, key, mark in islice(strange, _MOST_STRANGE):
        if key == "runemarks":
            message = f"no fighter here can use it: {unknown('runemark', mark, known)}"
            yield Problem("warning", where, message)
        else:
            yield from _slip(inside(where, key), mark, [*known, *CORE_MARKS])


def _slip(where: str, word: str, known: Sequence[str]) -> Iterator[Problem]:
    if word not in known and (meant := slip_for(word, known)):
        yield Problem("warning", where, f"{quoted(word)} is unknown; did you mean {quoted(meant)}?")


def _profile(where: str, profile: Profile) -> Iterator[Problem]:
    yield from words(where, name=profile.name, faction=profile.faction, alliance=profile.alliance)
    yield from _too_many(inside(where, "weapons"), len(profile.weapons), MAX_WEAPONS)
    yield from _too_many(inside(where, "runemarks"), len(profile.runemarks), MAX_RUNEMARKS)
    yield from _slip(inside(where, "alliance"), profile.alliance, ALLIANCES)
    if not profile.weapons:
        yield Problem("error", inside(where, "weapons"), "a fighter needs one")
    for n, weapon in enumerate(profile.weapons[:MAX_WEAPONS]):
        place = entry(inside(where, "weapons"), n)
        yield from words(place, name=weapon.name.strip() or "unnamed")
        if weapon.min_range >= weapon.range:
            yield Problem("warning", place, "with that min_range, nobody is ever in its range")
    if 0 < profile.base < 20:
        yield Problem("error", inside(where, "base"), "it is in millimetres, and at least 20")
    if profile.art and profile.art not in ARTS:
        yield Problem("warning", inside(where, "art"), unknown("picture", profile.art, ARTS))
    for mark in profile.runemarks[:MAX_RUNEMARKS]:
        yield from words(where, runemarks=mark)
        if mark not in CORE_MARKS and (near := get_close_matches(mark[:60], CORE_MARKS, 1, 0.66)):
            message = f"{quoted(mark)} has no rules of its own; did you mean {quoted(near[0])}?"
            if mark.startswith(near[0][:2]):
                yield Problem("warning", inside(where, "runemarks"), message)


def _legality(warband: Warband) -> Iterator[Problem]:
    if warband.kind == "fighters":
        if not warband.fighters:
            yield Problem("error", "fighters", "there are none")
        return
    faults = muster.faults(warband)
    yield from (Problem("error", fault.rule, fault.reason) for fault in faults)
    for fault in muster.faults(warband, dungeon=True)[len(faults) :]:
        yield Problem("warning", fault.rule, fault.reason)
    area = sum(pi * muster.radius(each, False) ** 2 for each in muster.fielded(warband))
    if area > MAX_FOOTPRINT and not faults:
        message = f"their bases cover {area:.0f} square inches; the limit is {MAX_FOOTPRINT}"
        yield Problem("error", "fighters", message)


def barred(warband: Warband, dungeon: bool) -> list[str]:
    """Why it cannot take the field in such a battle."""
    if warband.kind == "fighters":
        return ["It is a list of fighters; build a warband from it first."]
    errors = [each for each in check(warband) if each.level == "error"]
    return [
        each.message if each.where.startswith("WC-") else f"{each.where}: {each.message}."
        for each in errors
    ] or [fault.reason for fault in muster.faults(warband, dungeon)]
