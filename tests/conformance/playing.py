"""Seeded play for any game. Run as a program, it prints a digest of each case's game."""

import hashlib
from random import Random

import msgspec

from tests.conformance.cases import all_cases
from undercroft.core.engine.dice import next_key, throw
from undercroft.core.engine.events import Entry
from undercroft.core.engine.simulation import Simulation
from undercroft.core.engine.table import Table

encode = msgspec.json.encode


class Play(Simulation):
    """The seats that people could hold play at random one time in three; wholly random players
    would seldom get past the first room."""

    def __init__(self, case, seed):
        self.case, self.log, self.answers = case, [], []
        self.rng = Random(seed)
        self.people, self.by_hand = case.people, 0
        super().__init__(case.ruleset, case.scenario, case.setup, seed, self.log.append)
        self.by_hand = 0  # the rolls since the opening that people could make

    def roll(self, roller, die, count, purpose):
        dice = self.case.ruleset.real_dice
        kind = dice.kind(die, purpose) if dice else "dice"
        self.by_hand += bool(kind) and (kind != "secret" or roller.seat in self.people)
        return super().roll(roller, die, count, purpose)

    def steps(self):
        """Each seat and action, just before it is applied."""
        while self.is_running() and self.decisions < self.case.steps:
            seat, (action, _) = self.decide()
            if seat in self.people and self.rng.random() < 1 / 3:
                action = self._any_kind(self.game.actions(self.view(seat), seat))
            yield seat, action
            self.apply(seat, action)

    def _any_kind(self, actions):
        """By kind first, or the many moves would crowd out all else."""
        kind = self.rng.choice(list(dict.fromkeys(map(type, actions))))
        return self.rng.choice([action for action in actions if type(action) is kind])

    def _put(self, seat, question):
        if seat not in self.people:
            return super()._put(seat, question)
        self._asked += 1
        if question.favour_to in self.people:  # as at a table
            return question.answers[0]
        self.answers.append(self.rng.choice(question.answers))
        return self.answers[-1]

    def view(self, seat):
        return self.game.view(self.state, seat)

    def copy(self):
        return msgspec.json.decode(encode(self.state), type=self.case.ruleset.types.state)


class Aside(Table):
    """For trying an action on a copy: the game's own dice, and always the first answer."""

    def __init__(self, play):
        self.seed, self.rolled = play.seed, dict(play.rolled)
        self.happened = []

    def roll(self, roller, die, count, purpose):
        return throw(self.seed, next_key(self.rolled, roller, purpose), die, count)

    def tell(self, rule, event, only=None):
        self.happened.append(Entry(event, rule, only))

    def _put(self, seat, question):
        self.happened.append((seat, question))
        return question.answers[0]


def digest(case, seed):
    play = Play(case, seed)
    actions = list(play.steps())
    return hashlib.sha256(encode([actions, play.log, play.state])).hexdigest()


if __name__ == "__main__":
    for each in all_cases():
        print(digest(each, 5))
