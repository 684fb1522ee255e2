"""An offer's command, played by the real rules on a copy: with chosen dice, or with all dice."""

import re
from collections import Counter
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations_with_replacement
from math import factorial, prod
from random import Random
from typing import Any, NamedTuple

import msgspec

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.table import Stakes, Table

LEAST = 2e-5  # a run of dice that is rarer is not played, and counts as doubt
MOST_ACTIONS = 400


class Void(Exception):
    """Something that the player could not know of came first, so this offer proves nothing."""


class Roll(NamedTuple):
    roller: str
    purpose: str
    faces: list[int]
    stakes: Stakes


class Taken(NamedTuple):
    seat: str
    action: Any
    before: bytes


class _Branch(Exception):
    pass


class _Enough(Exception):
    pass


def _throws(die, count, needed, rng):
    """Each way that the dice can fall, with its chance. Their order is taken not to matter, nor
    which face between the ends it is that meets or misses what each die needs."""
    kinds = {}
    for face in die.faces:
        is_plain = needed and min(die.faces) < face < max(die.faces)
        kinds.setdefault(str(face >= needed) if is_plain else face, []).append(face)
    for throw in combinations_with_replacement(kinds, count):
        orders = factorial(count) / prod(map(factorial, Counter(throw).values()))
        chance = orders * prod(len(kinds[kind]) / len(die.faces) for kind in throw)
        yield chance, [rng.choice(kinds[kind]) for kind in throw]


class Run(Table):
    """Orders are followed as at a table, where news ends them. Any question is declined."""

    def __init__(self, offer, faces, over=(), until=None):
        self.offer, self.game, self._book = offer, offer.ruleset.game, offer.book
        self.state, self.chance, self.is_interrupted = offer.decode(offer.encoded), 1.0, False
        self.events, self.rolls, self.taken, self.asked = [], [], [], []
        self.orders = dict.fromkeys(offer.command.seats, offer.command.order)
        self._faces, self._over, self._until = faces, over, until or (lambda run, coming: False)
        self._lead, self._script, self._stakes = list(offer.lead), [], Stakes()
        self._trail, self._rng = [], Random(0)

    def told(self, kind, /, **fields):
        found = [event for event in self.events if isinstance(event, kind)]
        return [e for e in found if all(getattr(e, name) == fields[name] for name in fields)]

    def rolled(self, purpose):
        return [roll for roll in self.rolls if roll.purpose == purpose]

    def did(self, kind):
        return [each for each in self.taken if isinstance(each.action, kind)]

    def expect(self, holds):
        if not holds and (self.told(self._book.surprises) or self.game.outcome(self.state)):
            raise Void
        assert holds, f"but play went: {self.events[-12:]}"

    def ends(self):
        """Each way that it can go from here."""
        while len(self.taken) < MOST_ACTIONS and (step := self._next()):
            if self._until(self, step[1]):
                break
            before, scripts = msgspec.json.encode(self.state), [(self.chance, [])]
            self.taken.append(Taken(*step, before))
            if not self._over:
                if self._apply(*step):
                    continue
                break
            while scripts:
                chance, script = scripts.pop()
                run = self._fork(before, chance, script)
                try:
                    yield from run.ends() if run._apply(*step) else [run]
                except _Branch as branch:
                    throws = ((chance * share, [*script, faces]) for share, faces in branch.args[0])
                    scripts += [each for each in throws if each[0] > LEAST]
            return
        yield self

    def _fork(self, state, chance, script):
        run = copy(self)
        for name in ("events", "rolls", "taken", "asked", "orders", "_lead", "_trail"):
            setattr(run, name, copy(getattr(self, name)))
        run.state, run.chance, run._script = self.offer.decode(state), chance, list(script)
        return run

    def _apply(self, seat, action):
        try:
            self.game.apply(self.state, seat, action, self)
        except _Enough:
            return False
        return True

    def _next(self):
        ruleset, game, state = self.offer.ruleset, self.game, self.state
        if not self.taken and isinstance(order := self.offer.command.order, ruleset.types.action):
            self.orders = {}
            return self.offer.command.seats[0], order
        acting = game.to_act(state)
        for seat in (seat for seat in acting if seat in self.orders):
            view, order = game.view(state, seat), self.orders.pop(seat)
            action, rest = ruleset.screen.follow(view, seat, order) or (None, None)
            if action is not None and game.refusal(view, seat, action):
                continue
            self.orders |= {seat: rest} if rest is not None else {}
            if action is not None:
                return seat, action
        if not self.orders or not acting:
            return None
        seat, view = acting[0], game.view(state, acting[0])
        if seat in ruleset.keepers:
            bot = ruleset.bot(seat, "standard")
            return seat, bot.choose(view, seat, game.actions(view, seat), Luck(0)).action
        passing = self._book.passing
        return None if not passing or game.refusal(view, seat, passing) else (seat, passing)

    def announce(self, about="", needed=0, under=False):
        self._stakes = Stakes(about, needed, under)

    def roll(self, roller, die, count, purpose):
        stakes, self._stakes = self._stakes, Stakes()
        if self._lead:
            faces = self._lead.pop(0)
        elif self._until(self, purpose):
            raise _Enough
        elif purpose in self._over:
            if not self._script:
                needed = stakes.needed * (purpose in self._book.handfuls)
                raise _Branch(_throws(die, count, needed, self._rng))
            faces = self._script.pop(0)
        else:
            face = self._faces.get(purpose) or self._book.usual(purpose, die, stakes)
            faces = [face or self._rng.choice(die.faces) for _ in range(count)]
        self.rolls.append(Roll(roller.id, purpose, faces, stakes))
        self._trail.append(faces)
        return list(faces)

    def tell(self, rule, event, only=None):
        self.events.append(event)
        if event.news:
            kept = {s: o for s, o in self.orders.items() if only is not None and s not in only}
            self.is_interrupted |= kept != self.orders
            self.orders = kept

    def _put(self, seat, question):
        if self._lead:
            answer = self._lead.pop(0)
        else:
            answer = question.answers[0 if question.favour_to else -1]
            if not self._over:
                self.asked.append((seat, question, msgspec.json.encode(self.state), [*self._trail]))
        self._trail.append(answer)
        return answer


@dataclass
class Offer:
    """A command, with all that the screen says and draws of it."""

    book: Any
    ruleset: Any
    encoded: bytes  # the state
    command: Any
    texts: tuple[str, ...]
    labels: tuple[str, ...] = ()
    shapes: tuple = ()
    lead: tuple = ()  # for an answer: the rolls and answers up to it, and itself
    _ends: dict = field(default_factory=dict)

    def decode(self, state):
        return self.book.decoder.decode(state)

    def changed(self, change):
        state = self.decode(self.encoded)
        change(state)
        return replace(self, encoded=msgspec.json.encode(state), _ends={})

    def answered(self, lead, answer):
        return replace(self, lead=(*lead, answer), _ends={})

    @cached_property
    def state(self):
        return self.decode(self.encoded)

    @cached_property
    def run(self):
        """With dice that let the command go as far as it can."""
        return self.with_dice()

    def with_dice(self, until=None, **faces):
        """Each die for a purpose shows the face that is given for it."""
        faces = {purpose.replace("_", "-"): face for purpose, face in faces.items()}
        (run,) = Run(self, faces, until=until).ends()
        return run

    def ends(self, over, until=None):
        """With every throw of the dice for these purposes. `until` is asked before each action
        and each roll, with that action or the roll's purpose."""
        if (over, until) not in self._ends:
            self._ends[over, until] = list(Run(self, {}, over.split(), until).ends())
        return self._ends[over, until]

    def odds(self, stated, happened, over, until=None):
        ends = self.ends(over, until)
        least = 100 * sum(run.chance for run in ends if happened(run))
        doubt = 100 * (1 - sum(run.chance for run in ends))
        assert doubt < 3, "too many throws were left out"
        said = int(re.search(r"\d+", stated)[0]) + {"o": 0.75, "u": -0.75}.get(stated[0], 0)
        if not least - 0.501 <= said <= least + doubt + 0.501:
            if any(run.told(self.book.surprises) for run in ends):
                raise Void
            raise AssertionError(f"but it is {least:.1f}%")

    def mean(self, stated, measure, over, until=None):
        ends = self.ends(over, until)
        mean = sum(run.chance * measure(run) for run in ends) / sum(run.chance for run in ends)
        assert abs(mean - float(stated)) <= 0.07, f"but it is {mean:.2f}"
