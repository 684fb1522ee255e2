"""Doors that a note calls false, or locked with a key that is to be found."""

from dataclasses import dataclass

from undercroft.core.files.text import slug
from undercroft.formats.notes.wording import DOUBT, Sentence, form, words

_DOOR = r"(?:(?:this|the) door(?: here| to \[[0-9]+, [0-9]+\])?|these doors)"
_STUCK = r"(?:cannot|can't|can never|will not|does not) (?:be opened|open)(?: at all)?"
_FALSE = form(
    rf"(?:{_DOOR} (?:is|are) (?:an? )?(?:false|fake)(?: doors?)?"
    r"|(?:(?:this is|these are) )?(?:an? )?(?:false|fake) doors?)"
    rf"(?:,? (?:and|that|which) {_STUCK})?"
)
_STAYS = form(rf"(?:it|they) {_STUCK}")
_KEY = (
    r"(?:the |an? )?(?P<key>(?:[a-z]+ ){0,2}key)"
    r"(?: (?:found |hidden )?(?:in|at|from) (?:room |note )?\W?(?P<letter>(?-i:[A-Z]))\W?)?"
)
_NEEDS = (
    r"(?:(?:can only be|can be) (?:opened|unlocked)(?: only)? (?:with|by|using)"
    r"|(?:only opens|opens only) with|needs|requires)"
)
_LOCKED = form(rf"{_DOOR} is locked")
_OPENED = [
    form(rf"(?:{_DOOR}(?: is locked,? and)?|it) {_NEEDS} {_KEY}(?: to open)?"),
    form(rf"(?:only )?{_KEY} (?:will |can )?(?:opens?|unlocks?) (?:it|this door)"),
]
_OTHERWISE = words(r"doors?|locks?|opens?|opened|picked|forced?|broken?|bash\w*|smash\w*|it")


@dataclass(frozen=True)
class Lock:
    told: list[Sentence]
    key: str = ""  # the id that its name gives; blank for a false door
    letter: str = ""  # of the note where the key is found


def understand(note: list[Sentence]) -> Lock | None:
    false = [each for each in note if _FALSE.fullmatch(each.said)]
    locked = [each for each in note if _LOCKED.fullmatch(each.said)]
    needs = [(s, found) for s in note for each in _OPENED if (found := each.fullmatch(s.said))]
    if false and not locked and not needs:
        lock = Lock(false + [each for each in note if _STAYS.fullmatch(each.said)])
    elif len(needs) == 1 and not false and (locked or "door" in needs[0][0].said):
        sentence, found = needs[0]
        lock = Lock([*locked, sentence], slug(found["key"]), found["letter"] or "")
    else:
        return None
    told = set(lock.told)
    unread = (each.text for each in note if each not in told)
    return None if any(_OTHERWISE.search(each) or DOUBT.search(each) for each in unread) else lock
