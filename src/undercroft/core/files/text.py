"""Users' text: from bytes in any ordinary encoding, and back into messages."""

import codecs
import hashlib
import math
import re
import unicodedata
from collections.abc import Iterable

from undercroft.core.files.problems import BadInput

_CHOICES_SHOWN = 14
_IN_AN_ID = str.maketrans("\u2010\u2011\u2013\u2014\u2212_", "----- ", "'\u2019")
_FROM_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
# Composing takes time with the square of a run of accents, so it is done a stretch at a time.
_STRETCH = re.compile(r".{1,100}[\u0300-\u036f]{0,5}", re.DOTALL)


def decode(data: bytes) -> str:
    """In the first of the manual's encodings that fits.

    The library's own favourite is a guess, and takes some UTF-8 for Windows-1252.
    """
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    # Editors convert a file to UTF-8 and leave XML's declaration alone, so that comes after it.
    declared = any_specified_encoding(data, search_zone=data.find(b"?>") + 1)
    if not declared or declared.startswith(("latin_1", "utf")):
        declared = "cp1252"  # as in browsers, Latin-1 means its Windows superset
    # With no byte-order mark, the first character's zero byte gives UTF-16's order.
    unmarked = {0: "utf_16_be", 1: "utf_16_le"}.get(data.find(0), "utf_16")
    order = ["utf_32", unmarked, "utf_8", declared, "cp1252"]
    fits = from_bytes(
        data.removeprefix(codecs.BOM_UTF8),
        cp_isolation=order,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    texts = (str(fit) for name in order for fit in fits if name in fit.could_be_from_charset)
    text = next(texts, None)
    if text is None or "\0" in text:
        cause = "it is not a text file, or is damaged, or is in an encoding that is not read"
        raise BadInput("file", f"{cause}; save it as UTF-8")
    return composed(tidy(text))


def tidy(text: str) -> str:
    """With plain line ends, and no byte-order mark or old end-of-file mark."""
    return text.lstrip("\ufeff\u200b").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def composed(text: str) -> str:
    """With each accent joined to its letter (NFC), so that what looks alike is equal."""
    return _STRETCH.sub(lambda stretch: unicodedata.normalize("NFC", stretch[0]), text)


def slug(word: str) -> str:
    """As an id is spelt: "Orc's Bane" is orcs-bane."""
    return "-".join(word.casefold().translate(_FROM_FULL_WIDTH).translate(_IN_AN_ID).split())


def letters(name: str) -> str:
    """To compare names whatever their letter case, accents and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name[:300].casefold())))


def slugs(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(slug, words))


def digest(text: str) -> str:
    """A short id that is the same for the same text. Ids that are stored rely on it."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def amount(number: int, noun: str) -> str:
    """1 square, 1,200 squares."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def quoted(value: object, limit: int = 60) -> str:
    """Short enough for a message, on one line."""
    text = str(value)
    shown = "".join(char if char.isprintable() else " " for char in text[:limit])
    return f"'{shown}{'...' * (len(text) > limit)}'"


def nearest(word: str, known: Iterable[str], percent: int = 60) -> str:
    """The known word that it is most likely a slip for; blank if none is as alike as that."""
    word, spellings = slug(word[:60]), {slug(each): each for each in known}
    if word in spellings or not spellings:
        return spellings.get(word, "")  # spares a sound file the import
    from rapidfuzz import fuzz, process

    # Swapped or doubled letters leave too little of a short word for the usual measure.
    shuffled = [each for each in spellings if sorted(word) in (sorted(each), [each] * 2)]
    least = 50 if shuffled else percent
    found = process.extract(word, shuffled or [*spellings], scorer=fuzz.ratio, score_cutoff=least)
    # Of those that are about as near, one that begins alike: another form of the same word.
    close = [each for each, score, _ in found if score > found[0][1] - 5]
    return spellings[max(close, key=lambda each: each[:5] == word[:5])] if close else ""


def slip_for(word: str, known: Iterable[str]) -> str:
    """Like `nearest`, but warier, for where a word of the author's own is allowed."""
    near = nearest(word, known, 80)
    is_numbered = re.sub(r"\d", "", slug(word[:60])) == re.sub(r"\d", "", slug(near))
    return "" if is_numbered else near


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """A message that names the nearest right word or, if none is near, the choices."""
    choices = list(known)
    message = f"unknown {what} {quoted(word)}"
    if near := nearest(word, choices):
        return f"{message}; did you mean {quoted(near)}?"
    more = ", ..." * (len(choices) > _CHOICES_SHOWN)
    return f"{message}; the choices are: {', '.join(choices[:_CHOICES_SHOWN]) or 'none'}{more}"
