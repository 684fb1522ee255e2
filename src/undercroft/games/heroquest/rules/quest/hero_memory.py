"""What the heroes remember of a quest's surprises. It holds only what they have been told."""

from undercroft.core.engine.events import Event
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.state import Hero, Known, Surprise
from undercroft.space.grid import Square


def remember(known: Known, hero: Hero, at: Square, searching: bool, told: list[Event]) -> None:
    asked = hurt = False
    leads_to = None
    for event in told:
        asked |= isinstance(event, ev.Chose)
        hurt |= isinstance(event, ev.Wounded) and event.figure.id == hero.id
        if isinstance(event, ev.Teleported) and event.figure.id == hero.id and hero.at != at:
            leads_to = hero.at
    if not (asked or hurt or leads_to is not None):
        return
    surprise = next((o for o in known.surprises if (o.at, o.searching) == (at, searching)), None)
    if not surprise:
        known.surprises.append(surprise := Surprise(at, searching))
    surprise.asked |= asked
    surprise.hurt |= hurt
    surprise.leads_to = surprise.leads_to if leads_to is None else leads_to


def revisit(known: Known, at: Square) -> None:
    for surprise in known.surprises:
        surprise.visits += surprise.at == at


def forget(known: Known, at: Square) -> None:
    """A step there has done nothing. It may still ask of one who comes in from outside."""
    for surprise in known.surprises:
        if surprise.at == at and not surprise.searching:
            surprise.hurt, surprise.leads_to = False, None


def stir(known: Known) -> None:
    """Something new has happened, so a door that would not open may do so now."""
    known.headway = known.round
    for door in known.doors:
        door.failures = 0


def take_stock(known: Known) -> None:
    """As a round begins."""
    masks = [known.floor, known.trodden, known.searched_for_traps, known.searched_for_doors]
    for hero in known.heroes:
        masks += hero.searched.values()
    if (charted := sum(map(int.bit_count, masks))) > known.charted:
        known.charted, known.headway = charted, known.round
