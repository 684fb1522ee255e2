"""Lines about gold and items."""

from typing import assert_never

from undercroft.core.screen.message import (
    Term,
    say,
)
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import Card, ItemRef
from undercroft.games.heroquest.nouns import goods, some, the, the_item
from undercroft.games.heroquest.scene.log.parts import Tone, about, piece_noun
from undercroft.games.heroquest.state import Who
from undercroft.games.heroquest.vocabulary import verbs


def line(catalogue: Catalogue, event: ev.Treasure) -> Line:
    match event:
        case ev.PartedWith(hero, gold, items):
            return about(
                hero, say("{Who} parts with {goods}.", goods=goods(catalogue, gold, items))
            )
        case ev.GearTaken(hero, items):
            return about(hero, say("{Who} is without {goods}.", goods=goods(catalogue, 0, items)))
        case ev.GearReturned(hero, items):
            return about(hero, say("{Who} gets back {goods}.", goods=goods(catalogue, 0, items)))
        case ev.ItemUsed(hero, ref, True):
            return about(hero, say("{Who} drinks {item}.", item=some(catalogue.item(ref))))
        case ev.ItemUsed(hero, ref, _, other):
            item = the_item(catalogue.item(ref))
            if other is None or other == hero:
                return about(hero, say("{Who} uses {means}.", means=item))
            said = say("{Who} uses {means} on {target}.", means=item, target=the(other))
            return about(hero, said, cue=Cue("cast", hero.id, other.id))
        case ev.Rusted(hero, ref, otherwise):
            said = say("{Who}'s {item} crumbles to rust.")
            said = say("{Who}'s {item} is destroyed.") if otherwise else said
            return about(hero, said.given(item=catalogue.item(ref).noun()), "foe")
        case ev.Gave(hero, to, gift, gold):
            given = goods(catalogue, gold, [gift] if gift else [])
            return about(hero, say("{Who} gives {goods} to {other}.", goods=given, other=the(to)))
        case ev.CardDrawn(hero, card):
            return _drawn(catalogue, hero, catalogue.cards[card])
        case ev.Found():
            return _found(catalogue, event)
        case ev.Took(hero, gold, items):
            taken = goods(catalogue, gold, items)
            return about(
                hero,
                say("{Who} takes {goods}.", goods=taken) if taken else say("{Who} takes nothing."),
                "good",
            )
        case ev.GoodsLeft(hero, spared=spared) if spared:
            return about(hero, say("{Who} has dropped {goods}.", goods=goods(catalogue, 0, spared)))
        case ev.GoodsLeft(hero, lost):
            return about(
                hero,
                say("{Who}'s goods are lost.")
                if lost
                else say("{Who}'s goods lie there for the taking."),
            )
        case ev.Rewarded(hero, gold):
            return about(hero, say("{Who} is rewarded with {gold} gold.", gold=gold), "good")
        case _:
            assert_never(event)


def _drawn(catalogue: Catalogue, hero: Who, card: Card) -> Line:
    if card.item:
        prize = goods(catalogue, card.gold, [ItemRef(card.item)])
        return about(hero, say("{Who} finds {goods}.", goods=prize), "good", detail=card.own_text)
    if card.gold:
        said = say(
            "{Who} finds {prize} worth {gold} gold.", prize=Term(card.name.lower()), gold=card.gold
        )
        return about(hero, said, "good", detail=card.own_text)
    tone: Tone = "foe" if card.is_harmful else "plain"
    if card.text:
        return Line(card.own_text, tone)
    if card.verb(verbs.Wander):
        return about(hero, say("{Who} finds no treasure, and something has heard the noise."), tone)
    return about(hero, say("{Who} draws a card: {card}.", card=card.noun()), tone)


def _found(catalogue: Catalogue, event: ev.Found) -> Line:
    prize = goods(catalogue, event.gold, event.items)
    piece = piece_noun(catalogue, event.piece, "the") if event.piece else ""
    if event.dropped_by:
        said = say("{Who} drops {goods}.", goods=prize) if prize else say("{Who} drops nothing.")
        return about(event.dropped_by, said, "good")
    if not prize:
        return Line(
            say("{Piece} holds nothing.", piece=piece)
            if piece
            else say("There is nothing to take.")
        )
    said = say("{Piece} holds {goods}.") if piece else say("Treasure: {goods}.")
    return Line(said.given(piece=piece, goods=prize), "good")
