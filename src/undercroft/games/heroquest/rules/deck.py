"""The treasure deck (HQ-DECK-1 to HQ-DECK-9)."""

from undercroft.core.engine.dice import Die
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Cast
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.rules import abilities, aiming, figures
from undercroft.games.heroquest.state import Hero, State


def draw(state: State, table: Table, hero: Hero) -> None:
    """Hazards and monsters go back at once; the other cards stay out (HQ-DECK-8)."""
    known = state.known
    (number,) = table.roll(hero, Die("treasure", tuple(known.deck)), 1, "treasure")
    card = known.catalogue.deck[number]
    if not card.goes_back:
        known.deck.remove(number)
        figures.receive(hero, card.gold, [ItemRef(card.item)] if card.item else [])
    use = abilities.Use(state, table, card, hero, aiming.victims(known, hero, card, Cast("")))
    use.rule = card.rule or "HQ-DECK-8"
    table.tell(use.rule, ev.CardDrawn(hero.who, card.id))
    if use.holds(card.if_):
        use.carry_out()
