"""Carrying out the verbs that abilities and reactions are written in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import dist
from typing import Any

from undercroft.core.content.statuses import Lasting
from undercroft.core.content.use import Use
from undercroft.core.engine.dice import D6
from undercroft.core.engine.table import Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.rules import (
    dice,
    features,
    fighters,
    measures,
    measuring,
    placing,
    wounds,
)
from undercroft.games.warcry.rules.measures import Incoming
from undercroft.games.warcry.state import Bonus, Fighter, State
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.conditions import Condition
from undercroft.games.warcry.vocabulary.verbs import BonusKind, Damage
from undercroft.space import plane
from undercroft.space.plane import Point

BREACH_NEEDS = 6


@dataclass
class Resolution(Use[Fighter]):
    state: State
    table: Table
    user: Fighter
    ability: Ability
    targets: Sequence[Fighter]
    value: int
    door: int = 0
    attack: Incoming | None = None  # that a reaction answers

    @property
    def rule(self) -> str:
        return self.ability.rule or "WC-ABL-1"

    def figures(self, on: str) -> list[Fighter]:
        return [f for f in ([self.user] if on == "self" else self.targets) if f.status == "in"]

    def measure(self, condition: Condition) -> int:
        return measures.measure(self.state, self.user, condition, self.attack)

    def holds(self, conditions: Iterable[Any]) -> bool:
        return all(map(self._holds, conditions))

    def _holds(self, condition: Condition) -> bool:
        if not condition.roll:
            return condition.passes(self.measure(condition))
        self.table.announce(needed=(condition.above or 0) + 1)
        passes = condition.passes(face := self.roll(condition.roll))
        self.table.tell(self.rule, ev.Rolled(self.user.id, self._purpose, (face,), passes))
        return passes

    @property
    def _purpose(self) -> ev.Purpose:
        return "parting" if self.ability.when == "foe-disengages" else "chance"

    def roll(self, sides: int) -> int:
        return dice.d6(self.table, self.user, self._purpose)

    def give(self, figure: Fighter, lasting: Lasting) -> None:
        lasting = self.state.content.timed(lasting)
        figure.lastings += (lasting,)
        self.table.tell(self.rule, ev.LastingGained(figure.id, lasting))

    def damage(self, fighter: Fighter, verb: Damage) -> None:
        if verb.amount == "d6":
            wounds.d6_damage(self.state, self.table, fighter, self.rule)
            return
        count, hits_on, total, best = verb.throw(self.value)
        if count:
            self.table.announce(needed=hits_on)
            faces = self.table.roll(self.user, D6, count, "ability")
            total = sum(best if face == 6 else total for face in faces if face >= hits_on)
            self.table.tell(self.rule, ev.Rolled(self.user.id, "ability", tuple(faces), total > 0))
        wounds.damage(self.state, self.table, fighter, total, self.rule)

    def heal(self, fighter: Fighter, amount: int) -> None:
        if healed := min(amount, fighter.damage):
            fighter.damage -= healed
            self.table.tell(self.rule, ev.Healed(fighter.id, healed))

    def bonus(self, fighter: Fighter, action: BonusKind, inches: int, if_engaged: bool) -> None:
        assert self.state.activation
        if self.user.seat == fighter.seat == self.state.turn:
            self.state.activation.bonuses.append(Bonus(fighter.id, action, inches, if_engaged))

    def inspire(self, friend: Fighter) -> None:
        assert self.state.activation
        if not friend.activated:
            self.state.activation.inspired = friend.id

    def breach(self) -> None:
        """WC-DAB-1."""
        state, table, user = self.state, self.table, self.user
        if not features.sealed_door(state, self.door):
            return
        faces, strength = table.roll(user, D6, self.value, "breach"), breach_strength(user)
        opens = sum(face >= 2 for face in faces) + strength >= BREACH_NEEDS
        table.tell("WC-DAB-1", ev.Rolled(user.id, "breach", tuple(faces), opens, strength))
        if opens:
            features.open_door(state, table, user, self.door)

    def push(self, target: Fighter) -> None:
        """WC-DAB-3."""
        state, table, user = self.state, self.table, self.user
        if not measuring.is_by_pit(state, target):
            return
        shove, stand = dice.d6(table, user, "push"), dice.d6(table, target, "resist")
        weight, theirs = fighters.toughness(state, user), fighters.toughness(state, target)
        falls = shove + weight > stand + theirs
        table.tell("WC-DAB-3", ev.Rolled(user.id, "push", (shove,), falls, weight))
        table.tell("WC-DAB-3", ev.Rolled(target.id, "resist", (stand,), not falls, theirs))
        if falls:
            wounds.take_down(state, table, target, "push", "WC-DAB-3")

    def bring_back(self, fallen: Fighter, left: int) -> None:
        """WC-ABL-8."""
        state, table, user = self.state, self.table, self.user
        if fallen.status == "down" and (points := raising_spots(state, user, fallen)):
            fallen.at = placing.pick_point(table, user.seat, points, "raise", fallen, "WC-ABL-8")
            fallen.status, fallen.damage = "in", max(0, fallen.profile.wounds - max(1, left))
            fallen.lastings, fallen.activated, fallen.waiting, fallen.moved = (), True, False, False
            table.tell("WC-ABL-8", ev.Placed(fallen.id, "raised"))


def breach_strength(fighter: Fighter) -> int:
    return max((each.strength for each in fighters.weapons(fighter) if each.is_melee), default=0)


def raising_spots(state: State, user: Fighter, fallen: Fighter) -> list[Point]:
    """Within 1 of the user."""
    across = 2 * (1 + user.radius + fallen.radius)
    points = placing.spots(state, fallen, plane.centred(user.at, across, across), 0.5)
    near = [point for point in points if measuring.within(state, fallen, user, 1, point)]
    return sorted(near, key=lambda point: dist(point, user.at))
