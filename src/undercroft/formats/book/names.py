"""What a file's path or a quest's title tells of its place in a story."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from undercroft.core.files.text import letters

_REGIONS = {
    "EU": "eu|europe|european", "US": "us|usa|na|american", "UK": "uk|gb", "EN": "en|eng|english",
    "DE": "de|ger|german|deutsch", "FR": "fr|french", "IT": "it|ita|italian", "ES": "es|spanish",
    "JP": "jp|japan|japanese",
}  # fmt: skip
_ANY_REGION = "|".join(_REGIONS.values())
_EDITION = r"(?:[ _-]?(?:edition|version|rules))?"
# Bare after a space, only capitals count: "Follow Us" and "Take It" are no editions.
_REGION = re.compile(
    rf"(?:[ _-]*[(\[]({_ANY_REGION}){_EDITION}[)\]]|[ _.-]+((?-i:{_ANY_REGION.upper()})){_EDITION}"
    rf"|(?:[_.]| ?- ?)(eu|usa|na|uk|(?-i:us|de|en|fr|es)))(?=$|[ _-]+[0-9(]|[_-]| -)"
    rf"|^((?-i:EU|USA?|UK|NA))(?=[ _-])",
    re.IGNORECASE,
)
_COPY = re.compile(
    r"^(?:copy of|kopie von) |(?:[ _-]+(?:copy|kopie)(?: [0-9]+)?| ?\((?:[0-9]+|copy)\)"
    r"|[ _-]+(?:v|ver|rev|version)[ .]?[0-9]+(?:\.[0-9]+)*)+$",
    re.IGNORECASE,
)
_TAG = re.compile(r"[0-9a-f]{6,}[-_](?=.*[0-9])")  # as a download or an export puts before a name
_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen"
_ROMAN = "i|ii|iii|iv|v|vi|vii|viii|ix|x|xi|xii|xiii|xiv|xv|xvi|xvii|xviii|xix|xx"
_COUNTED = r"quest|part|chapter|level|episode|act|mission|book|teil|kapitel|no|nr|q"
_DIGITS = r"(?P<digits>[0-9]{1,9}(?:[._-][0-9]{1,3}(?![0-9]))*)(?P<letter>[a-d](?![a-z]))?"
_SPELT = f"{_WORDS}|{_ROMAN}"
_IN_A_FILE = re.compile(_DIGITS)
_AFTER_A_WORD = re.compile(
    rf"(?<![a-z])(?:{_COUNTED})[ _.#-]*(?:{_DIGITS}|(?<![a-z])(?P<spelt>{_SPELT})(?![a-z']))",
    re.IGNORECASE,
)
_AT_AN_END = (
    re.compile(rf"^\W*{_DIGITS}"),
    re.compile(rf"(?<![0-9]){_DIGITS}\W*$"),
    re.compile(r"^(?P<spelt>[IVX]{1,5})(?=[.:)_]| ?-)"),
    re.compile(r"[ _-](?P<spelt>[IVX]{1,5})(?=$|:| -)"),
)
_FIRST = re.compile(
    r"(?<![a-z])(?:prolog(?:ue)?|intro(?:duction)?|prelude|tutorial)(?![a-z])", re.I
)
_LAST = re.compile(r"(?<![a-z])(?:epilog(?:ue)?|finale)(?![a-z])", re.IGNORECASE)

Natural = list[tuple[int, str]]


class Numbered(NamedTuple):
    series: str = ""  # the words before the number
    number: tuple[int, ...] = ()


class Named(NamedTuple):
    folder: str  # without those that only name an edition
    stem: str  # without the marks of an edition or a copy
    edition: str


def region(word: str) -> str:
    found = (k for k, words in _REGIONS.items() if re.fullmatch(f"({words}){_EDITION}", word, re.I))
    return next(found, "")


def named(path: str) -> Named:
    *folders, file = PurePosixPath(path).parts
    stem, edition = _unmarked(re.sub(r"(?i)\.(?:xml|hqb|toml)(?:\.txt)?$", "", file))
    kept = []
    for folder in reversed(folders):
        rest, its = ("", region(folder)) if region(folder) else _unmarked(folder)
        kept += [rest] * bool(rest)
        edition = edition or its
    tag = _TAG.match(stem)
    return Named("/".join(reversed(kept)), stem[tag.end() :] if tag else stem, edition)


def untitled(title: str) -> tuple[str, str]:
    """The title without a mark such as "(US)", and that edition."""
    found = _REGION.search(title)
    return _unmarked(title) if found and found[1] else (title, "")


def _unmarked(name: str) -> tuple[str, str]:
    name = _COPY.sub("", name)
    if not (found := _REGION.search(name)):
        return name, ""
    rest = _COPY.sub("", name[: found.start()] + name[found.end() :]).strip(" _-")
    return rest, region(next(filter(None, found.groups())))


def in_file(stem: str) -> Numbered:
    found = _IN_A_FILE.search(stem)
    return _numbered(stem, found) if found else in_title(stem)


def in_title(title: str) -> Numbered:
    """A number amid its words, as in "The 7 Keys", is none."""
    found = (form.search(title) for form in (_AFTER_A_WORD, *_AT_AN_END))
    return next((_numbered(title, each) for each in found if each), Numbered())


def _numbered(name: str, found: re.Match[str]) -> Numbered:
    parts = found.groupdict()
    if spelt := (parts.get("spelt") or "").lower():
        lists = _WORDS.split("|"), _ROMAN.split("|")
        number = [each.index(spelt) + 1 for each in lists if spelt in each]
    else:
        number = [
            *map(int, re.findall("[0-9]+", parts["digits"])),
            *map(ord, parts["letter"] or ""),
        ]
    series = re.sub(
        rf"(?i)(?<![a-z])(?:{_COUNTED})\W*$", "", name[: found.start()].replace("_", " ")
    )
    return Numbered(series.strip(" .,:#-(["), tuple(number))


def rank(name: str) -> int:
    """Below 0 for a prologue, and above for a finale."""
    return bool(_LAST.search(name)) - bool(_FIRST.search(name))


def natural(name: str) -> Natural:
    """To sort by: 2 comes before 10."""
    parts = re.findall(r"([0-9]{1,18})|([^0-9]+)", name)
    return [(int(digits), "") if digits else (10**18, letters(rest)) for digits, rest in parts]


def spaced(name: str) -> str:
    """ "OldMill_Quests" is "Old Mill Quests"."""
    if " " not in name:
        name = re.sub("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    return " ".join(name.replace("_", " ").split())
