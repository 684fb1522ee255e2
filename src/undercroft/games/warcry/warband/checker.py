"""What is wrong with a warband, or with a list of fighters. One with no error can be played."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from math import pi
from typing import TYPE_CHECKING

from msgspec.structs import replace

from undercroft.core.content.entry import Entry
from undercroft.core.content.pictures import is_of_a_pack
from undercroft.core.content.references import renamed
from undercroft.core.files.checking import in_stages
from undercroft.core.files.problems import Problem, errors_in
from undercroft.core.files.reading import entry, inside
from undercroft.core.files.text import nearest, quoted, slip_for, slug, unknown
from undercroft.core.screen.message import Text, say, written
from undercroft.games.warcry.version1.warbands import as_written
from undercroft.games.warcry.vocabulary.ability import MARK_KEYS, MAX_RUNEMARKS
from undercroft.games.warcry.warband import muster
from undercroft.games.warcry.warband.schema import ARTS, Member, Warband

if TYPE_CHECKING:
    from undercroft.games.warcry.catalogue import Catalogue

MAX_FIGHTERS = {"warband": 100, "fighters": 2000}
MAX_ABILITIES, MAX_WEAPONS = 60, 4
MAX_NAME, MAX_TEXT = 100, 2000
MAX_FOOTPRINT = 60  # square inches of bases: with more, two warbands may not fit on the board
CORE_MARKS = ("hero", "fly", "beast", "mount", "monster", "ally", "thrall", "wraith", "wall-runner")
ALLIANCES = ("order", "chaos", "death", "destruction")
PACK_KEYS = ("id", "like", "replaces")

_MOST_STRANGE, _MOST_SEARCHED = 30, 1000  # runemarks: finding the nearest word is slow
_PROSE = ("story", "text")


def check(content: "Catalogue", warband: Warband) -> list[Problem]:
    problems = in_stages(warband, [_sizes], [_contents, partial(_strangers, content)], [_legality])
    return [*map(as_written, problems)] if warband.version == 1 else problems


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
    yield from _too_many("statuses", len(warband.statuses), MAX_ABILITIES)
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
    seen: dict[str, Member] = {}
    marks = {slug(warband.faction)}
    yield from _slip("alliance", warband.alliance, ALLIANCES)
    for n, profile in enumerate(warband.fighters):
        where, plain = entry("fighters", n), replace(profile, count=1, leader=False)
        yield from profile_problems(where, profile)
        yield from _pack_keys(where, profile)
        if not (profile.faction or warband.faction).strip():
            yield Problem("error", inside(where, "faction"), "give one here, or at the top")
        if seen.setdefault(muster.key(warband, profile), plain) != plain:
            yield Problem("error", where, f"a different fighter is also {quoted(profile.name)}")
        if profile.art not in ("", *ARTS) and not is_of_a_pack(profile.art):
            yield Problem("warning", inside(where, "art"), unknown("picture", profile.art, ARTS))
        marks |= {*profile.runemarks[:MAX_RUNEMARKS], slug(profile.faction)}
    for name, ability in warband.abilities.items():
        where = inside("abilities", name[:60])
        yield from words(where, id=name, name=ability.name, text=ability.text, rule=ability.rule)
        yield from _pack_keys(where, ability)
        yield from ability.problems(where)
    for name, status in warband.statuses.items():
        where = inside("statuses", name[:60])
        yield from words(where, id=name, name=status.name, text=status.text)
        yield from _pack_keys(where, status)
        for key, ability in status.abilities.items():
            yield from ability.problems(inside(where, f"abilities, {key[:60]}"))
        yield from (Problem("error", where, cause) for cause in [status.check()] if cause)
    yield from _strange_marks(warband, marks)


def _pack_keys(where: str, it: Entry) -> Iterator[Problem]:
    for key in PACK_KEYS:
        if getattr(it, key):
            yield Problem("error", inside(where, key), "this key is only for a pack")


def _strangers(content: "Catalogue", warband: Warband) -> Iterator[Problem]:
    """A feature of a pack may be named: without that pack, nobody is ever near one."""
    found = []
    ids = {
        "statuses": [*warband.statuses, *(each for each in content.statuses if ":" not in each)],
        "features": list(content.features),
    }

    def look_up(id_: str, sections: tuple[str, ...], where: str) -> str:
        if id_ not in ids[sections[0]] and not (sections == ("features",) and ":" in id_):
            found.append((where, id_, sections[0]))
        return id_

    for name, ability in warband.abilities.items():
        renamed(ability, look_up, inside("abilities", name[:60]))
    return (Problem("error", at, unknown("id", id_, ids[section])) for at, id_, section in found)


def _strange_marks(warband: Warband, marks: set[str]) -> Iterator[Problem]:
    """Those that an ability names and no fighter has."""
    known = sorted(filter(None, marks))[:_MOST_SEARCHED]
    strange = (
        (inside("abilities", name[:60]), key, mark)
        for name, ability in warband.abilities.items()
        for key in MARK_KEYS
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


def profile_problems(where: str, profile: Member) -> Iterator[Problem]:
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
    for mark in profile.runemarks[:MAX_RUNEMARKS]:
        yield from words(where, runemarks=mark)
        if mark not in CORE_MARKS and (near := nearest(mark, CORE_MARKS, 66)):
            message = f"{quoted(mark)} has no rules of its own; did you mean {quoted(near)}?"
            if mark.startswith(near[:2]):
                yield Problem("warning", inside(where, "runemarks"), message)


def _legality(warband: Warband) -> Iterator[Problem]:
    if warband.kind == "fighters":
        if not warband.fighters:
            yield Problem("error", "fighters", "there are none")
        return
    faults = muster.faults(warband)
    yield from (Problem("error", fault.rule, str(fault.reason)) for fault in faults)
    for fault in muster.faults(warband, dungeon=True)[len(faults) :]:
        yield Problem("warning", fault.rule, str(fault.reason))
    area = sum(pi * muster.radius(each, False) ** 2 for each in muster.fielded(warband))
    if area > MAX_FOOTPRINT and not faults:
        message = f"their bases cover {area:.0f} square inches; the limit is {MAX_FOOTPRINT}"
        yield Problem("error", "fighters", message)


def barred(content: "Catalogue", warband: Warband, dungeon: bool) -> list[Text]:
    """Why it cannot take the field in such a battle."""
    if warband.kind == "fighters":
        return [say("It is a list of fighters; build a warband from it first.")]
    errors = errors_in(check(content, warband))
    in_its_file = [
        written(f"{e.where}: {e.message}.") for e in errors if not e.where.startswith("WC-")
    ]
    return in_its_file or [fault.reason for fault in muster.faults(warband, dungeon)]
