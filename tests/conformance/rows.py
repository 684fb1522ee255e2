"""Reads the rows of dice tables off a rules page, as one who follows a link from the log would."""

import re
from html import unescape

from tests.advanced.base import TABLES
from undercroft.games.advanced.tables import rolls

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SAME = {
    **{word: str(n) for n, word in enumerate(_NUMBERS, 1)},
    "gc": "gold",
    "none": "nothing",
    "wandering": "wanderers",
    "mummies": "mummy",
}
_FILLER = {"a", "an", "the", "of"}
# In a list, "two flasks of Greek Fire" are "2 Greek Fire", and "a Wickmoth Guard" is "1 Guard".
_OPTIONAL = {"1", "coil", "dose", "flask", "suit", "scroll", "magic", "wickmoth"}
# Advanced's tables that are told in a sentence: the words that give them, and their rows.
_SENTENCES = {
    "room-door": (
        "a passage on an even D12, and to a room on an odd one",
        {str(n): "room" if n % 2 else "passage" for n in range(1, 13)},
    ),
    "vermin": (
        "rats on a further D12 of 1 to 6, and otherwise bats",
        {"1-6": "rats", "7-12": "bats"},
    ),
    "solo-combat": ("wanderers arrive on a D12 of 1.", {"1": "wanderers", "2-12": "nothing"}),
    "solo-chest": ("trapped on a D12 of 1 to 4.", {"1-4": "trap", "5-12": "nothing"}),
}
# Where the log tells a story: what the standard row must say, and the story's words for it.
_MEANINGS = {
    "^wanderers": "Something moves|Something is coming|call for help|brings more|summons monsters",
    "^nothing$": "finds no secret|finds no treasure|unharmed|goes out|bare earth|is empty|is quiet"
    "|No traps|No more monsters|not trapped",
    "draws a counter": "too much noise",
    "a door in that wall": "^found",
    "D12.5 gc": "^gold",
    "trap": "is trapped|clicks underfoot|disturbs a trap",
    "^Blocks": "falling-block",
    "^vermin": "^rats or bats",
    "no moving": "numbs the limbs",
    "are halved": "turns the stomach",
    "the GM moves him": "brings madness",
    "^8 damage dice": "burns like acid",
    "^a maiden": "^A maiden",
    "^a witch": "^A witch",
    "^a man-at-arms": "^A man-at-arms",
    "^a rogue": "^A rogue",
    "he steals": "eye on the gold",
    "he leaves": "had enough",
    "he stays": "stays on",
    "Fate falls to 0": "a curse comes",
    "statue attacks": "steps down to fight",
    "it becomes": "turns to flesh",
    "no harm": "nothing stirs",
    "deadly poison": "deadly spores",
    "lose 1 Wound": "burnt by the spores",
    "Weapon Skill is 2 lower": "itching",
    "^asleep": "deep sleep",
    "1 more damage die": "blood boiling",
    "double Speed": "heart racing",
    "all Wounds restored": "heals every wound",
    "1 more Fate": "brings luck",
    "lose 1 Fate": "is cursed",
    "needs no components": "hums with power",
    "regain 1 Wound": "mends a wound",
    "^a room, as below": "There is a room below",
    "^stairs down": "stairs below",
    "^a ring worth": "gold ring",
    "Husk": "not at rest",
    "loses half his gold": "Thieves break in",
    "1 Wound down": "fever",
    "a tenth": "takes a tenth",
    "prices are doubled": "prices are high",
    "upkeep is due again": "pay twice over",
    "Greek Fire is seized": "seizes all Greek Fire",
    "gains 50 gc": "gold for each Hero",
}


def text(html):
    return unescape(re.sub(r"<[^>]*>", "", html)).strip()


def anchored(page, rule):
    """The markup of the list item or table row that the link lights up."""
    return re.search(rf'<(li|tr) id="{rule}">(.*?)</\1>', page, re.DOTALL)[2]


def cells(html):
    rows = re.findall(r"<tr[^>]*>(.*?)</tr>", html, re.DOTALL)
    return [list(map(text, re.findall(r"<td>(.*?)</td>", row, re.DOTALL))) for row in rows]


def advanced_row(page, rule, table, total):
    shown = anchored(page, rule)
    own = re.search(rf"<caption>{TABLES[table].name}:(.*?)</table>", shown, re.DOTALL)
    if own:
        rows = dict(filter(None, cells(own[1])))
    elif table in _SENTENCES:
        sentence, rows = _SENTENCES[table]
        assert sentence in text(shown)
    elif table in ("room-trap", "chest-trap"):
        assert "see the Room column below" in shown
        traps = [row for row in cells(page) if row and row[0].startswith("AHQ-TT-")]
        rows = {row[2 if table == "room-trap" else 3]: row[1] for row in traps}
    else:
        listed = re.search(r"\(2?D12\)\. (.*?)\.(?: |$)", text(shown))[1]
        rows = dict(row.split(": ", 1) for row in listed.split("; "))
    (row,) = (words for key, words in rows.items() if total in rolls(key))
    return row


def _words(phrase):
    found = re.findall(r"[^\W_]+", re.sub(r"\(.*?\)", "", phrase).lower())
    return {_SAME.get(word, word).removesuffix("s") for word in found} - _FILLER


def lists_agree(logged, printed):
    """The same things in the same order, and as many of each."""
    ours, theirs = (re.split(", | and ", re.sub(r" \(.*?\)", "", s)) for s in (logged, printed))
    return [_words(each) - _OPTIONAL for each in ours] == [_words(e) - _OPTIONAL for e in theirs]


def advanced_agrees(table, line, row, roller=""):
    logged = line.removeprefix(f"{TABLES[table].name}: ").replace(roller or "The party", "The Hero")
    if TABLES[table].gives in ("goods", "monsters"):
        return lists_agree(logged, row)
    if logged.casefold() == row.casefold():
        return True
    if meant := [meaning for meaning, story in _MEANINGS.items() if re.search(story, logged)]:
        return any(re.search(meaning, row) for meaning in meant)
    if table in ("tactics", "ranged-tactics"):  # the same words in another order mean otherwise
        return logged.rstrip(".").replace(", then", " and then") == row
    return bool(_words(row)) and _words(row) <= _words(logged)
