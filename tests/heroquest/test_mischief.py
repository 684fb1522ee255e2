"""Whatever a quest's triggers do, play goes on, and can be saved, drawn, told and corrected."""

from tests.conformance.cases import Case
from tests.conformance.playing import encode
from tests.conformance.test_corrections import Meddling, any_correction
from tests.heroquest.mischief import mischievous
from undercroft.core.engine.game import Setup
from undercroft.core.engine.table import Stakes
from undercroft.core.files.problems import BadInput
from undercroft.core.match.corrections import Corrected
from undercroft.core.match.real_dice import DiceWanted
from undercroft.core.screen.language import ENGLISH
from undercroft.core.screen.scene import Gesture, Viewer
from undercroft.draw import svg
from undercroft.games.heroquest.ruleset import RULESET


class Watched(Meddling):
    """Each event is put into words, each roll called, each question put; some moments are drawn."""

    def __init__(self, case, seed):
        self.state, self.stakes, self.screen = None, Stakes(), case.ruleset.screen
        super().__init__(case, seed)

    def announce(self, about="", needed=0, under=False):
        self.stakes = Stakes(about, needed, under)

    def roll(self, roller, die, count, purpose):
        wanted = DiceWanted(roller.seat, "", die, count, roller.id, purpose, self.stakes)
        if self.state and self.case.ruleset.real_dice.kind(die, purpose):
            call = self.case.ruleset.real_dice.call(self.view(roller.seat), wanted)
            title = ENGLISH.text(call.title)
            assert title[0].isupper(), title
        return super().roll(roller, die, count, purpose)

    def tell(self, rule, event, only=None):
        super().tell(rule, event, only)
        assert isinstance(event, Corrected) or self.screen.words(event)
        if self.state and rule.startswith("HQ-QUEST") and self.rng.random() < 0.2:
            self.look(self.rng.choice(["master", "barbarian"]), Viewer("", ()))

    def _put(self, seat, question):
        assert self.screen.question(self.view(seat), seat, question).buttons
        return super()._put(seat, question)

    def look(self, seat, viewer=None):
        view = self.view(seat)
        scene = self.screen.scene(view, viewer or Viewer(seat, (seat,)))
        assert len({shape.id for shape in scene.shapes}) == len(scene.shapes)
        if viewer:
            return
        page = self.rng.choice(["", *(each.key for each in scene.pages)])
        viewer = Viewer(seat, (seat,), page)
        shapes = [s for s in self.screen.scene(view, viewer).shapes if hasattr(s, "centre")]
        for shape in self.rng.sample(shapes, min(3, len(shapes))):
            assert svg.fragment(shape) and encode(
                self.screen.preview(view, viewer, Gesture(shape.centre))
            )


def fuzz(seed, steps, wild):
    """Standard bots alone or, if `wild`, with random moves and corrections. Gives the game."""
    setup = Setup({chair.seat: "standard" for chair in RULESET.chairs})
    machines = () if wild else tuple(setup.seats)
    case = Case("heroquest", "fuzz", mischievous(seed), setup, steps, machines=machines)
    try:
        play = Watched(case, seed)
        for seat, action in play.steps():
            assert not (broken := RULESET.invariants(play.state)), broken
            if play.rng.random() < 0.03:
                assert play.copy() == play.state
                assert case.ruleset.screen.explain(play.view(seat), seat, action)
                play.look(play.rng.choice([seat, "master"]))
            if wild and play.rng.random() < 0.01:
                play.state = _corrected(play)
    except BadInput as error:
        assert "loop" in str(error)
        return None
    assert not (broken := RULESET.invariants(play.state)), broken
    return play


def _corrected(play):
    """On a copy, since the next action is already chosen."""
    state, play.state = play.state, play.copy()
    for _ in range(3):
        if not play.game.outcome(play.state):
            play.correct(any_correction(play.rng, play.choices(), play.scene(play.open_seat)))
    return state


def test_random_triggers_break_nothing():
    games = filter(None, (fuzz(seed, 200, wild=seed % 2) for seed in range(8)))
    assert sum(entry.rule == "HQ-QUEST-5" for play in games for entry in play.log) > 30
