"""The treasure deck (HQ-DECK-1 to HQ-DECK-9)."""

from undercroft.core.engine.dice import Die
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import DECK, ITEMS
from undercroft.games.heroquest.rules import figures, monsters, wounds
from undercroft.games.heroquest.rules.quest import due_triggers
from undercroft.games.heroquest.state import Hero, State


def draw(state: State, table: Table, hero: Hero) -> None:
    """Hazards and monsters go back at once; the other cards stay out (HQ-DECK-8)."""
    known = state.known
    (number,) = table.roll(hero, Die("treasure", tuple(known.deck)), 1, "treasure")
    card = DECK[number]
    if card.gold or card.item:
        known.deck.remove(number)
        figures.receive(hero, card.gold, [ITEMS[card.item]] if card.item else [])
    table.tell(card.rule, ev.CardDrawn(hero.who, card.id))
    if card.damage:
        known.turn.over |= known.playing == hero.id
        wounds.wound(state, table, hero, card.damage, card.rule)
    if card.wandering and not due_triggers.note(state, "wandering", hero):
        monsters.wander(state, table, hero)
