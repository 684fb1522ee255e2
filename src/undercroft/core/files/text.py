"""Users' text: from bytes in any ordinary encoding, and back into messages."""

import codecs
import hashlib
import heapq
import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from undercroft.core.files.problems import BadInput

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CHOICES_SHOWN = 14
_LETTERS_COMPARED = 1_000
_IN_AN_ID = str.maketrans("\u2010\u2011\u2013\u2014\u2212_", "----- ", "'\u2019")
_FROM_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
# Composing takes time with the square of a run of accents, so it is done a stretch at a time.
_STRETCH = re.compile(r".{1,100}[\u0300-\u036f]{0,5}", re.DOTALL)


def decode(data: bytes, declared: str = "") -> str:
    """By its byte-order mark; else as UTF-8 if it is; else as declared; else as Windows-1252.

    UTF-8 comes before the declaration because editors convert a file and leave that line alone.
    """
    if wide := _wide_encoding(data):
        try:
            text = data.decode(wide)
        except UnicodeError:
            raise BadInput("file", f"it is damaged or cut short as {wide.upper()} text") from None
    else:
        text = _narrow_text(data.removeprefix(codecs.BOM_UTF8), declared)
    if "\0" in text:
        raise BadInput("file", "it is not a text file")
    return composed(tidy(text))


def tidy(text: str) -> str:
    """With plain line ends, and no byte-order mark or old end-of-file mark."""
    return text.lstrip("\ufeff\u200b").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def composed(text: str) -> str:
    """With each accent joined to its letter (NFC), so that what looks alike is equal."""
    return _STRETCH.sub(lambda stretch: unicodedata.normalize("NFC", stretch[0]), text)


def _wide_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    zeros = tuple(byte == 0 for byte in data[:4])
    if zeros == (False, True, False, True):
        return "utf-16-le"
    return "utf-16-be" if zeros == (True, False, True, False) else ""


def _narrow_text(data: bytes, declared: str) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeError:
        pass
    try:
        name = codecs.lookup(declared).name
        # As in browsers, Latin-1 means its Windows superset. The other names are not charsets.
        if not re.search("iso8859-1$|utf|escape|punycode|idna", name):
            return data.decode(name)
    except (LookupError, ValueError):
        pass
    return data.decode("cp1252", "replace")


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


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word that it is most likely a slip for; blank if none is near."""
    word, spellings = slug(word[:60]), {slug(each): each for each in known}
    # Swapped letters leave too little of a short word for the usual measure.
    shuffled = [each for each in spellings if sorted(each) == sorted(word)]
    likely = _shortlist(word, shuffled or list(spellings))
    near = get_close_matches(word, likely, 1, 0.5 if shuffled else 0.6)
    return spellings[near[0]] if near else ""


def _shortlist(word: str, known: list[str]) -> list[str]:
    """Those that hold most of its pairs of letters, since the full measure is slow."""
    most = _LETTERS_COMPARED // (len(word) + 1)
    if len(known) <= most:
        return known
    pairs = {word[n : n + 2] for n in range(len(word) - 1)}
    return heapq.nlargest(most, known, key=lambda each: sum(map(each.__contains__, pairs)))


def slip_for(word: str, known: Iterable[str]) -> str:
    """Like `nearest`, but warier, for where a word of the author's own is allowed."""
    word, near = slug(word[:60]), nearest(word, known)
    meant = slug(near)
    is_close = sorted(word) == sorted(meant) or get_close_matches(word, [meant], 1, 0.8)
    is_numbered = re.sub(r"\d", "", word) == re.sub(r"\d", "", meant)
    return near if is_close and not is_numbered else ""


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """A message that names the nearest right word or, if none is near, the choices."""
    choices = list(known)
    message = f"unknown {what} {quoted(word)}"
    if near := nearest(word, choices):
        return f"{message}; did you mean {quoted(near)}?"
    more = ", ..." * (len(choices) > _CHOICES_SHOWN)
    return f"{message}; the choices are: {', '.join(choices[:_CHOICES_SHOWN]) or 'none'}{more}"
