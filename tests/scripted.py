"""A table whose every roll and answer is given beforehand. A game may read its own dice."""

import msgspec

from undercroft.core.engine.table import Table


def numbers(dice):
    """Parted by spaces or commas; "1x5" is five 1s."""
    words = [word.partition("x") for word in str(dice).replace(",", " ").split()]
    return [int(face) for face, _, times in words for _ in range(int(times or 1))]


class ScriptedTable(Table):
    def __init__(self, dice=(), answers=()):
        self._dice = list(dice)
        self._answers = list(answers)
        self.events = []
        self.rules = []  # the one that the log cites for each event
        self.stakes = []  # as announced: what about, the number needed, and whether to roll under
        self.rolls = []  # who rolled, and what for
        self.questions = []  # the seat asked, and the question

    def announce(self, about="", needed=0, under=False):
        self.stakes.append((about, needed, under))

    def roll(self, roller, die, count, purpose):
        asked = f"{roller.id} rolls {count} {die.name} for {purpose}, after {self.rolls}"
        faces, self._dice = self._dice[:count], self._dice[count:]
        assert len(faces) == count, f"unscripted: {asked}"
        assert set(faces) <= set(die.faces), f"{asked}: not {faces}"
        self.rolls.append((roller.id, purpose))
        return faces

    def tell(self, rule, event, only=None):
        msgspec.json.decode(msgspec.json.encode(event), type=type(event))  # or no save would open
        self.events.append(event)
        self.rules.append(rule)

    def log(self, *kinds):
        """The events of these kinds, each after its rule."""
        told = zip(self.rules, self.events, strict=True)
        return [(rule, event) for rule, event in told if isinstance(event, kinds)]

    def cited(self, *kinds):
        return [rule for rule, _ in self.log(*kinds)]

    def _put(self, seat, question):
        assert self._answers, f"unscripted: {seat} is asked {question}"
        answer = self._answers.pop(0)
        assert answer in question.answers, f"{answer} does not answer {question}"
        self.questions.append((seat, question))
        return answer

    def finish(self):
        assert not self._dice, f"never rolled: {self._dice}, after {self.rolls}"
        assert not self._answers, f"never asked for: {self._answers}"
