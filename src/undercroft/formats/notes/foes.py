"""What a note says of one monster: its name, kind, numbers, spells, loot and bane."""

import re
from dataclasses import dataclass, field
from typing import Any

from undercroft.formats.bestiary import BESTIARY, SPELLS
from undercroft.formats.notes import figures, goods
from undercroft.formats.notes.goods import Goods
from undercroft.formats.notes.wording import NUMBER, Sentence, form, key, split, words

IDLE = form(r"\(?(?:see|refer to) the [\w ]{1,30} cards?(?: for details)?\.?\)?")
SORCERER = "chaos-warrior"  # stands in for a figure that we lack

_KINDS = {name: name for name in BESTIARY} | {"ogre": "ogrewarrior"}
_KIND = "|".join("[ -]?".join(name) for name in sorted(_KINDS, key=len, reverse=True))
_MAGE = r"(?:(?:chaos|dread|evil) )?(?:sorcerer|warlock|necromancer)"
_SORT = rf"(?:(?!dead |friendly |captive )[a-z]+ ){{0,2}}?(?P<kind>{_KIND}|{_MAGE})"
_RANK = r"(?: (?:warlord|chief|chieftain|captain|king|leader|champion|lord|boss))?"
_NOT_NAMES = (
    "This|That|These|The|He|She|It|They|His|Her|Its|An?|Each|All|Any|Every|If|When|Use|Note|Stats"
    "|Zargon|Morcar|Hero|Heroes|Barbarian|Dwarf|Elf|Wizard|You|There|Here|No|One|Spells"
)
_WORD = r"(?-i:[A-ZÀ-Þ][\w'-]{1,24})"
_NAME = rf"(?P<name>(?:the )?(?!(?:{_NOT_NAMES})\b){_WORD}(?: (?:the |of )?{_WORD}){{0,2}})"
_THE = rf"(?:the|this) {_SORT}{_RANK}(?: in this room| here| marked \W?X\W?)?"
_MARKED = r"(?:this|here|(?:the )?\W?X\W?|the (?:figure|monster) (?:here|marked \W?X\W?))"
_INTRODUCTIONS = [
    form(each)
    for each in (
        rf"{_MARKED} (?:is|marks|stands) (?:the|an?) {_SORT}{_RANK},? (?:named |called )?{_NAME}",
        rf"{_MARKED} (?:is|marks|stands) {_NAME}, (?:the|an?) {_SORT}{_RANK}",
        rf"{_MARKED} (?:is|marks|stands) (?:the|an?) {_SORT}",
        rf"{_MARKED} (?:is|marks|stands) {_NAME}",
        rf"{_THE} is (?:named |called )?{_NAME}",
        rf"{_NAME},? (?:the|an?) {_SORT}{_RANK},? (?:is|stands|waits|sits) here",
        rf"{_NAME} is an? {_SORT}{_RANK}",
        rf"{_NAME}, an? (?P<kind>{_KIND})",
        rf"{_NAME} (?:is|stands|waits|sits) (?:here|(?:on|at) the (?:square|space) marked"
        rf" \W?[A-Z]\W{{0,2}})",
        rf"use (?:the|an?) {_SORT}(?: figure| miniature| model| piece)?"
        r"(?: with the [a-z ]{1,20}?)? "
        rf"(?:for|to represent|as) (?:him|her|it|{_NAME})(?: on the board)?",
    )
]
_ABOUT = form(
    rf"(?:also,? )?(?:he|she|it|his|her|its|{_THE}|{_NAME}(?:'s)?)(?::| -)? (?:also )?(?P<rest>.+)"
)
_OURS = form(rf"(?:{_NAME}, )?an? (?P<kind>{_KIND}|[a-z' -]{{1,40}}) \((?P<rest>.+)\)")
_SUBJECT = form(rf"this (?P<kind>{_KIND}) is\b")
_HEADING = form(rf"{_NAME}:?")
_ANNOUNCES = form(
    r"(?:(?:has|rolls|uses) the following (?:stats|statistics|dice|profile)"
    r"|(?:stats|statistics)(?: are)?(?: as follows)?)(?::? ?(?P<rest>.*))"
)
_SPELLS = form(
    rf"(?:(?:knows|has|can cast|may cast|casts)(?: the following| these| the| {NUMBER})?"
    r"(?: chaos| dread)?(?: spells?)?|spells(?: are)?)"
    r"(?:, which \w+ may (?:use|cast) once (?:each|during the quest))?:? (?P<spells>.+?)"
    r"(?: spells?)?"
)
_BANES = [
    form(
        r"(?:can only be|can be|is only|is|may only be) (?:harmed|hurt|damaged|wounded)(?: only)? "
        r"(?:by|with) (?P<banes>.+)"
    ),
    form(
        r"is (?:immune to|not affected by) (?:all|any|every) weapons? (?:and|or) spells? "
        r"(?:except|but|other than) (?P<banes>.+)"
    ),
]
_ONLY = form(r"only (?P<banes>.+?) can (?:harm|hurt|damage|wound) (?P<whom>.+)")
_CARRIES = form(
    r"(?:carries|is carrying|drops) (?P<goods>.+?)(?: when (?:he|she|it) (?:dies|is killed))?"
)
# With one of these, the figure may be a friend, or not be there yet, or have other numbers later.
_UNSURE = words(
    r"appears?|arrives?|released|awakes?|wakes?|(?:comes?|springs?) to life|statue|placed?|until"
    r"|summoned"
    r"|all(?:y|ies)|friend\w*|prisoners?|captives?|rescued?|joins?|escort\w*|follows? the|moved by"
    r"|controlled"
    r"|not attack|illusion|becomes?|transforms?|turns into|otherwise|in that case|then"
)
_CONDITION = words("if|unless|when|while|once|after")


@dataclass
class Foe:
    name: str = ""
    kind: str = ""  # a key of the bestiary, or SORCERER
    changes: dict[str, Any] = field(default_factory=dict)  # by the keys of a monster
    loot: Goods = field(default_factory=Goods)
    told: list[Sentence] = field(default_factory=list)
    is_introduced: bool = False  # as the one that stands here
    is_muddled: bool = False  # it tells of two monsters, or of one thing twice

    def call(self, name: str | None, kind: str | None) -> bool:
        """False, with nothing changed, if that is some other monster."""
        name, kind = _tidy(name or ""), kind and _KINDS.get(key(kind), SORCERER)
        if key(name) in _KINDS:
            name, kind = "", kind or _KINDS[key(name)]
        known = key(self.name) in key(name) or key(name) in key(self.name)
        if not known or (kind and self.kind not in ("", kind)):
            return False
        self.name, self.kind = self.name or name, kind or self.kind
        return True

    def change(self, changes: dict[str, Any]) -> None:
        self.is_muddled |= any(self.changes.get(name, it) != it for name, it in changes.items())
        self.changes |= changes


def _tidy(name: str) -> str:
    return name.title() if name.isupper() else name[:1].upper() + name[1:]


def heads(note: list[Sentence], index: int) -> bool:
    """Whether a paragraph opens here with a name, over or before a monster's numbers."""
    if index and not note[index - 1].ends_paragraph:
        return False
    said = note[index].said
    name, _, rest = said.partition(":")
    if not _HEADING.fullmatch(name) or figures.tokens(name) or note[index].text.strip()[-1] in ".!":
        return False
    following = [rest, *(each.said for each in note[index + 1 : index + 6])]
    return any(figures.tokens(each) for each in following[: 1 if rest.strip() else None])


def understand(note: list[Sentence]) -> Foe | None:
    foe, unread = Foe(), []
    row: list[str | int] = []
    rows: list[Sentence] = []
    for index, sentence in enumerate((*note, Sentence("", ""))):
        if found := figures.tokens(sentence.said):
            row, rows = row + found, [*rows, sentence]
            if len(row) > 10:
                return None
            continue
        if rows:
            foe.is_muddled |= not figures.paired(row)
            foe.change(figures.paired(row))
            foe.told += rows
            row, rows = [], []
        if not sentence.text:
            break
        is_heading = _HEADING.fullmatch(sentence.said) and heads(note, index)
        if foe.call(sentence.said.rstrip(":"), None) if is_heading else _read(foe, sentence.said):
            foe.told.append(sentence)
        else:
            unread.append(sentence)
            if not foe.told and (subject := _SUBJECT.match(sentence.said)):
                foe.call(None, subject["kind"])
            # A condition that ends in a colon governs the numbers below it.
            foe.is_muddled |= sentence.said.endswith(":") and bool(_CONDITION.search(sentence.said))
            foe.is_muddled |= bool(is_heading)
    if foe.is_muddled or any(not each.said or _UNSURE.search(each.said) for each in unread):
        return None
    return foe if foe.changes or foe.is_introduced or foe.loot != Goods() else None


def _read(foe: Foe, said: str) -> bool:
    for each in _INTRODUCTIONS:
        if found := each.fullmatch(said):
            is_same = foe.call(found.groupdict().get("name"), found.groupdict().get("kind"))
            foe.is_introduced = True
            foe.is_muddled |= not is_same
            return is_same
    if found := _OURS.fullmatch(said):
        return _ours(foe, found)
    if found := _ONLY.fullmatch(said):
        whom = re.sub("(?i)^(?:him|her)$", "it", found["whom"])
        said = f"{whom} is harmed only by {found['banes']}"
    if (found := _ANNOUNCES.fullmatch(said) or _SPELLS.fullmatch(said)) or said.startswith(
        "The spells"
    ):
        said = f"it {said.removeprefix('The ')}"
    if not (found := _ABOUT.fullmatch(said)):
        return bool(foe.told and IDLE.fullmatch(said))
    facts = _facts(found["rest"])
    if facts is None:
        return bool(foe.told and IDLE.fullmatch(said))
    if not foe.call(re.sub("'s$", "", found["name"] or ""), found["kind"]):
        foe.is_muddled = True
    if loot := facts.pop("loot", None):
        foe.loot.add(loot)
    foe.change(facts)
    return True


def _facts(rest: str) -> dict[str, Any] | None:
    if (found := _ANNOUNCES.fullmatch(rest)) and not (rest := found["rest"]):
        return {}
    if numbers := figures.paired(figures.tokens(rest)):
        return {**numbers}
    if found := _SPELLS.fullmatch(rest):
        spells = [SPELLS.get(key(name), "") for name in split(found["spells"])]
        if all(spells) and len(spells) <= goods.MOST:
            return {"spells": tuple(spells)}
    for each in _BANES:
        if (found := each.fullmatch(rest)) and re.search("only|except|but|other", rest):
            banes = [_bane(name) for name in re.split(", or |, | or | and ", found["banes"])]
            if all(banes) and len(banes) <= goods.MOST:
                return {"harmed_by": tuple(dict.fromkeys(banes))}
    if (found := _CARRIES.fullmatch(rest)) and (loot := goods.read(found["goods"])):
        return {"loot": loot}
    return None


def _bane(name: str) -> str:
    name = re.sub("(?i)^(?:the|an?) ", "", name)
    return "spells" if name.lower() in ("spells", "spell") else goods.printed(name)


def _ours(foe: Foe, found: re.Match[str]) -> bool:
    """As our own export puts it: Grask, an Orc (Body 3, casts fear and sleep)."""
    parts = re.split(r", (?=casts |is harmed |drops )", found["rest"])
    facts = [each for each in map(_facts, parts) if each is not None]
    is_known = key(found["kind"]) in _KINDS
    if len(facts) < len(parts) or not foe.call(found["name"], found["kind"] if is_known else None):
        return False
    foe.change({} if is_known else {"species": found["kind"]})
    for each in facts:
        foe.loot.add(each.pop("loot", Goods()))
        foe.change(each)
    foe.is_introduced = True
    return True
