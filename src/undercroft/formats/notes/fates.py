"""A monster's death, or an attack on it, as the occasion of a trigger."""

from undercroft.formats.notes.foe_meanings import Fate
from undercroft.formats.notes.naming import stems
from undercroft.formats.notes.spots import Spot, steps
from undercroft.formats.notes.staging import occasion
from undercroft.games.heroquest.scenario.schema import Trigger


@occasion.register
def _befalls(event: Fate, spot: Spot) -> Trigger | None:
    quest = spot.site.quest
    named = [
        it for it in quest.monsters if it.name and event.words and event.words <= stems(it.name)
    ]
    here = [each for each in quest.monsters if spot.marks and spot.holds(each.at)]
    if event.words:
        here = [
            it
            for it in here
            if it.kind == event.kind or event.words <= stems(it.species or it.kind)
        ]
    if here[1:] and not event.is_many:
        here = [it for it in here if it.letter] or [it for it in here if steps(it.at, spot.at) <= 1]
    found = named or here
    if not found or (found[1:] and not event.is_many):
        return None
    squares = tuple(each.at for each in found)
    if event.when == "death":
        return Trigger(when="death", at=squares)
    return Trigger(when="attacked", figure=found[0].name) if named else None
