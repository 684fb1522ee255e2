"""Lines from before the quest."""

from typing import assert_never

from undercroft.core.screen.message import (
    say,
)
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.nouns import company, some, the, the_item
from undercroft.games.heroquest.rules import shop
from undercroft.games.heroquest.scene.log.parts import about, red_faces


def line(catalogue: Catalogue, event: ev.Preparing) -> Line:
    match event:
        case ev.PlayerRolled(player, face):
            return Line(
                say("{player} rolls for first pick.", player=player), dice=(red_faces(face),)
            )
        case ev.Claimed(player, hero):
            return about(hero, say("{player} takes {who}.", player=player))
        case ev.Bought(hero, ref, price, coin) if coin:
            cost, item = shop.amount(price, catalogue.item(coin)), some(catalogue.item(ref))
            return about(hero, say("{Who} buys {item} for {cost}.", item=item, cost=cost))
        case ev.Bought(hero, ref, price):
            return about(
                hero,
                say(
                    "{Who} buys {item} for {price} gold.",
                    item=some(catalogue.item(ref)),
                    price=price,
                ),
            )
        case ev.Hired(hero, hireling, price, True):
            said = say("{Who} keeps {hireling} on, for {price} gold.", price=price)
            said = said if price else say("{Hireling} comes along with {who}.")
            return about(hero, said.given(hireling=the(hireling)), cue=Cue("reveal", hireling.id))
        case ev.Quit(hero, kind):
            said = say("{Hireling} has not been paid, and leaves {who}.")
            return about(hero, said.given(hireling=catalogue.noun(kind, "the")))
        case ev.Hired(hero, hireling, price):
            said = say(
                "{Who} hires {hireling} for {price} gold.",
                hireling=company(catalogue, [hireling]),
                price=price,
            )
            return about(hero, said, cue=Cue("reveal", hireling.id))
        case ev.Drafted(hero, group):
            return about(
                hero,
                say("{Who} takes the {group} spells.", group=catalogue.draft[group].noun()),
                "quiet",
            )
        case ev.SpellStored(hero, spell, ring):
            store = the_item(catalogue.item(ring)) if ring else ""
            said = say("{Who} stores {spell} in {item}.") if ring else say("{Who} stores {spell}.")
            return about(hero, said.given(spell=catalogue.spells[spell].noun(), item=store))
        case _:
            assert_never(event)
