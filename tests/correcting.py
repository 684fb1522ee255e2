"""The host's corrections to any game's test position."""

from tests.english import in_english
from undercroft.core.match.corrections import Corrected


class Host:
    def __init__(self, ruleset, script, seat):
        self.ruleset, self.script, self.seat = in_english(ruleset), script, seat

    def view(self, game):
        return self.ruleset.game.view(game.state, self.seat)

    def choices(self, game):
        return self.ruleset.corrector.choices(self.view(game))

    def refuses(self, game, correction):
        return self.ruleset.corrector.refusal(self.view(game), correction).reason

    def corrects(self, game, correction, dice="", answers=()):
        """Gives what the log says that the host did."""
        assert not (refusal := self.ruleset.corrector.refusal(self.view(game), correction)), refusal
        game.last = self.script(dice, answers)
        self.ruleset.corrector.apply(game.state, correction, game.last)
        game.check()
        (told,) = game.told(Corrected)
        return str(told.line().text).removeprefix("Correction: the host ")

    def verdict(self, game):
        outcome = self.ruleset.game.outcome(game.state)
        return self.ruleset.screen.verdict(self.view(game), outcome)
