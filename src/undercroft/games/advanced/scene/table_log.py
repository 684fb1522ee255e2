"""What a roll on a dice table came to, in words."""

from undercroft.core.screen.message import Term, Text, listed, say, say_count, written
from undercroft.core.screen.scene import Line
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.entries import Card, in_words, told
from undercroft.games.advanced.lists import TREASURES, entries
from undercroft.games.advanced.scene import names
from undercroft.games.advanced.tables import DiceTable
from undercroft.games.advanced.vocabulary.terms import Tone


def faces(*dice: int) -> tuple[str, ...]:
    return tuple(f"d12-{face}" for face in dice)


def line(catalogue: Catalogue, event: ev.TableRolled) -> Line:
    table, dice = catalogue.tables[event.table], (faces(*event.dice),)
    who = event.who.noun(catalogue, "the") if event.who else say("The party")
    text, tone = story(catalogue, table, event.result, who)
    if text:
        return Line(text, tone, dice)
    result = routine(catalogue, table, event.result)
    return Line(say("{Table}: {result}.", table=table.noun(), result=result), "quiet", dice)


def joined(catalogue: Catalogue, event: ev.TableJoined) -> Line:
    table = catalogue.tables[event.table]
    text = say("{Table}: yes.") if event.face >= table.on else say("{Table}: not this time.")
    return Line(
        text.given(table=table.noun()), "quiet", (faces(event.face),), joins(catalogue, table)
    )


def joins(catalogue: Catalogue, table: DiceTable) -> Text:
    return say(
        "On {score} it is rolled in place of “{other}”.",
        score=names.score(table.on),
        other=catalogue.tables[table.joins].noun(),
    )


def story(catalogue: Catalogue, table: DiceTable, result: str, who: Text) -> tuple[Text, Tone]:
    """Blank for a result that is only routine."""
    found = catalogue.hazards[result] if table.hazards else table.abilities.get(result)
    return (told(found.told, who), found.tone) if found else ("", "quiet")


def routine(catalogue: Catalogue, table: DiceTable, result: str) -> Text:
    """In a few words."""
    match table.gives:
        case "monsters":
            kinds = [kind for count, kind in entries(result) for _ in range(count)]
            return names.company(catalogue, kinds) or say("nothing")
        case "goods":
            return listed(_goods(catalogue, *each) for each in entries(result)) or say("nothing")
        case "spells":
            return catalogue.spells[result].noun()
        case "words":
            found = table.abilities.get(result)
            return written((found and found.called) or result.replace("-", " "))
    card: Card = getattr(catalogue, table.gives)[result]
    return card.thing()


def treasure(word: str, count: int = 1) -> Text:
    match word:
        case "map":
            found = say_count("a map", "{number} maps", count)
        case "wand":
            found = say_count("a wand", "{number} wands", count)
        case "scroll":
            found = say_count("a scroll", "{number} scrolls", count)
        case _:
            return names.gold(count)
    return found.given(number=in_words(count))


def _goods(catalogue: Catalogue, count: int, word: str) -> Text:
    if word in TREASURES:
        return treasure(word, count)
    if item := catalogue.items.get(word):
        return names.item(item, count)
    table = catalogue.tables[word]
    if table.called:
        return names.times(written(table.called), count)
    return Term(table.name.lower(), "counted", count)
