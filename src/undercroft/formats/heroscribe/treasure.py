"""What a note says that a search finds. Only plain statements are acted on."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from undercroft.games.heroquest.catalogue import ITEMS
from undercroft.games.heroquest.quest.schema import XY, Quest, Step, Trap, Treasure
from undercroft.games.heroquest.quest.survey import Survey, area, mask


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_SEARCH = _words(r"search\w* (?:\w+ ){0,3}for treasure|treasure search|nach schätzen")
_CHEST = _words(r"chests?|(?:schatz)?(?:kiste|truhe)n?")
_HOLDS = _words(
    "contains?|holds?|inside|in it|finds?|discovers?|hidden|enthält|enthalten|finde[nt]"
)
_EMPTY = _words("empty|leer")
_TRAP = _words(r"(?:booby-?)?trap(?:ped)?|\w*falle")
_DENIAL = _words(r"no|not|nothing|cannot|without|safe|nicht|nichts|kein\w*|ohne")
_DOUBT = _words(r"if|unless|or|each|rolls?|fake|rust\w*|broken|reward|wenn|falls|oder|jede\w?")
_ASIDE = _words("that|which")
_HEALING = _words("healing potion(s?)")
_GOLD = re.compile(r"(?<![\d.,])\b(\d{1,3}(?:[,.]\d{3})|\d{1,6}) ?gold", re.IGNORECASE)
_HARM = _words(r"loses? (\d|one|two|three|four) body|(\d) körperkraft\w*")
_FOUND = _words(r"(?:you|hero(?:es)?|he|she|they) (?:\w+ )?(?:finds?|discovers?)")
_LOSS = _words(r"loses? (\d|an?|one|two|three|four) (?:body points?|bp|hp|health points?)")
_SKULLS = _words(r"rolls? (\d|one|two|three|four)(?: ?x)? (?:combat|battle|attack) di(?:ce|e)")
_SUFFERER = re.compile(r"(?:you |the hero )?(?:must )?(?:lose|roll)", re.IGNORECASE)
_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4}


def _key(name: str) -> str:
    return re.sub(r"s\b|[^a-z]", "", name.lower())


_ITEMS = {_key(item.name): item for item in ITEMS.values()}
_ITEM = _words(
    r"(?:([2-4]|two|three|four) )?({})".format(
        "|".join(
            "[ -]".join(f"{word}s?".replace("'", "['\u2019]?") for word in item.name.split())
            for item in sorted(ITEMS.values(), key=lambda item: -len(item.name))
        )
    )
)
_MOST_ITEMS = 20
_LONGEST_SENTENCE = 500


@dataclass
class Find:
    in_chest: bool = False
    empty: bool = False
    gold: int = 0
    items: tuple[str, ...] = ()
    harm: int = 0  # of the chest's trap; 0 if the note tells of none


def split(text: str) -> tuple[str, str]:
    """What may be read on arrival, and what must wait for a search."""
    for start in (0, *(gap.end() for gap in _SENTENCE_END.finditer(text))):
        if _is_about_treasure(_SENTENCE_END.split(text[start : start + 500], 1)[0]):
            return text[:start].strip(), text[start:]
    return text, ""


def _is_about_treasure(sentence: str) -> bool:
    if _CHEST.search(sentence):
        return any(each.search(sentence) for each in (_SEARCH, _HOLDS, _EMPTY, _TRAP, _GOLD))
    return bool(_SEARCH.search(sentence) or (_HOLDS.search(sentence) and _GOLD.search(sentence)))


def understand(text: str) -> Find:
    find = Find(in_chest=bool(_CHEST.search(text)))
    harm = _HARM.search(text)
    for sentence in _SENTENCE_END.split(text):
        if _DENIAL.search(sentence):
            continue
        if _CHEST.search(sentence):
            find.empty |= bool(_EMPTY.search(sentence))
            if _TRAP.search(sentence):
                find.harm = _count(harm[1] or harm[2]) if harm else 1
        if clause := _statement(sentence):
            if gold := _GOLD.search(clause):
                find.gold = find.gold or int(re.sub("[,.]", "", gold[1]))
            for count, name in _ITEM.findall(_HEALING.sub(r"potion\1 of healing", clause)):
                item = _ITEMS.get(_key(name))
                if item and item.id not in find.items:
                    find.items += (item.id,) * _count(count or "1")
    return find


def steps(text: str) -> tuple[Step, ...]:
    """What a text says outright that the hero gets or suffers, as it is read to him."""
    found: list[Step] = []
    for sentence in _SENTENCE_END.split(text)[:_MOST_ITEMS]:
        if len(sentence) > _LONGEST_SENTENCE:
            continue
        if _FOUND.search(sentence) or _CHEST.search(sentence):
            find = understand(sentence)
            found += [Step(gold=find.gold)] * bool(find.gold)
            found += [Step(give=item) for item in find.items]
        loss, dice = _LOSS.search(sentence), _SKULLS.search(sentence)
        if not (loss and _SUFFERER.match(sentence)) or _DENIAL.search(sentence):
            continue
        is_by_skull = re.search("(?:each|every|per) skull", sentence, re.IGNORECASE)
        if dice and is_by_skull and _count(loss[1]) == 1:
            found.append(Step(dice=_count(dice[1])))
        elif not _DOUBT.search(sentence):
            found.append(Step(damage=_count(loss[1])))
    return tuple(found)


def _statement(sentence: str) -> str:
    """The part that says for certain what is there, without what it may be used for."""
    verb = _HOLDS.search(sentence)
    if not verb:
        return ""
    aside = _ASIDE.search(sentence, verb.end() + len(" that"))
    clause = sentence[: aside.start()] if aside else sentence
    return "" if _DOUBT.search(clause) else clause


def _count(word: str) -> int:
    return _NUMBERS.get(word.lower()) or int(word)


def hide(quest: Quest, survey: Survey, find: Find, at: XY) -> Quest:
    """In the chest nearest to the letter, if the note speaks of one; else for the searcher."""
    chests = [
        piece.at
        for piece in quest.pieces
        if find.in_chest and piece.kind == "chest" and mask(piece.at) & area(at)
    ]
    chest = min(chests, key=lambda xy: abs(xy[0] - at[0]) + abs(xy[1] - at[1]), default=None)
    if chest and find.harm:
        others = (trap for trap in quest.traps if trap.at != chest)
        quest = replace(quest, traps=(*others, Trap(kind="furniture", at=chest, damage=find.harm)))
    if not (find.gold or find.items or find.empty) or mask(at) & survey.blocks:
        return quest
    lies = chest if chest and survey.approach(chest) and (find.gold or find.items) else None
    found = Treasure(
        at=lies, area=None if lies else at, gold=find.gold, items=find.items[:_MOST_ITEMS]
    )
    return replace(quest, treasure=(*quest.treasure, found))
