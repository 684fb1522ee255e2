"""A battle's events as the facts that a playtest counts. Its squares are an inch across."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, dist, floor

from undercroft.core.engine.events import Entry, Event
from undercroft.core.engine.facts import Facts, Key, Spot, Statistics, blow
from undercroft.core.screen.message import capital
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.rules import hazards
from undercroft.games.warcry.scene import names, shapes
from undercroft.games.warcry.state import State
from undercroft.space.plane import Point

_STRIDE = 0.5  # inches between the points at which a path is looked at
_HAZARDS = {
    "WC-FAL-1": "Impact",
    "WC-TWI-5": "A trapped door",
    "WC-TER-2": "Deadly terrain",
}
_FALLS = {
    "pit": "A move into the lava",
    "fall": "A fall from an edge",
    "push": "A push over an edge",
    "collapse": "A bridge's collapse",
}


def _spot(point: Point) -> Spot:
    x, y = shapes.to_screen(point)
    return 0, floor(x), floor(y)


def _crossed(path: Sequence[Point]) -> Iterator[Spot]:
    for (x, y), (to_x, to_y) in pairwise(path):
        steps = ceil(dist((x, y), (to_x, to_y)) / _STRIDE)
        for step in range(1, steps + 1):
            yield _spot((x + (to_x - x) * step / steps, y + (to_y - y) * step / steps))


class _Watcher:
    needs_walks = False

    def __init__(self, state: State) -> None:
        self._state = state
        self._facts = Facts()
        self._attacker = self._ability = ""  # the latest; a reaction counts as an ability
        self._blows: dict[str, list[Key]] = {}  # the last that each fighter took

    def see(self, entry: Entry[Event]) -> None:
        facts = self._facts
        match event := entry.event:
            case ev.Moved():
                facts.traffic.update(dict.fromkeys(_crossed(event.path), 1))
            case ev.Attacked():
                self._attacker = self._name(event.who)
            case ev.AbilityUsed():
                self._ability = f"{self._state.content.abilities[event.ability].name} (ability)"
            case ev.Reacted():
                self._ability = f"{self._state.content.abilities[event.ability].name} (reaction)"
            case ev.Damaged():
                hazard = self._hazard(entry.rule, event.who)
                dealer = self._attacker if entry.rule == "WC-ATK-5" else self._ability
                keys = self._blow(event.who, hazard or dealer, hazard)
                self._blows[event.who] = keys
                facts.hurt(keys, event.amount)
                facts.sprung.update(key for key in keys if key[0] == "trap")
            case ev.TakenDown(cause="damage") if event.who in self._blows:
                facts.deaths.update(self._blows[event.who])
            case ev.TakenDown():
                hazard = _FALLS.get(event.cause, "")
                facts.deaths.update(self._blow(event.who, hazard or self._ability, hazard))
                facts.sprung["trap", hazard, None] += bool(hazard)

    def close(self) -> Facts:
        return self._facts

    def _name(self, who: str) -> str:
        profile = self._state.content.fielded[who]
        return f"{names.side(profile.seat)} {profile.name}"

    def _hazard(self, rule: str, who: str) -> str:
        if rule == "WC-FEA-2" and (fighter := self._state.fighter(who)):
            for feature in hazards.curses_near(self._state, fighter):
                return str(capital(feature.noun()))
        return _HAZARDS.get(rule, "")

    def _blow(self, who: str, cause: str, hazard: str) -> list[Key]:
        fighter = self._state.fighter(who)
        assert fighter
        keys = blow(fighter.seat, self._name(who), cause, _spot(fighter.at))
        return [*keys, ("trap", hazard, None)] if hazard else keys


def statistics(content: Catalogue) -> Statistics:
    endings = {id_: each.name for id_, each in content.victories.items()}
    return Statistics(
        watch=_Watcher, endings=endings, figure="fighter", damage="Wounds", has_gold=False
    )
