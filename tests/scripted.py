"""A table whose every roll and answer is given beforehand. Each game reads its own dice."""

from undercroft.core.table import Table


class ScriptedTable(Table):
    def __init__(self, dice=(), answers=()):
        self._dice = list(dice)
        self._answers = list(answers)
        self.events = []
        self.rolls = []  # who rolled, and what for
        self.questions = []  # the seat asked, and the question

    def tell(self, rule, event, only=None):
        self.events.append(event)

    def _put(self, seat, question):
        assert self._answers, f"unscripted: {seat} is asked {question}"
        answer = self._answers.pop(0)
        assert answer in question.answers, f"{answer} does not answer {question}"
        self.questions.append((seat, question))
        return answer

    def finish(self):
        assert not self._dice, f"never rolled: {self._dice}, after {self.rolls}"
        assert not self._answers, f"never asked for: {self._answers}"
