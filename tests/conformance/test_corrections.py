"""Whatever the host corrects, and whenever, play can go on."""

import dataclasses

import pytest
from msgspec.json import decode
from msgspec.structs import replace

from tests.conformance.cases import all_cases
from tests.conformance.playing import Play, encode
from undercroft.core.match import corrections as fix
from undercroft.core.screen.scene import Floor, Prop, Token, Viewer
from undercroft.draw import svg


def any_correction(rng, choices, scene):
    """Most are sensible, and some name things that are not there."""
    tokens = [shape.centre for shape in scene.shapes if isinstance(shape, Token)]
    doors = [s.centre for s in scene.shapes if isinstance(s, Prop) and "door" in s.art]
    cells = [(x + 0.5, y + 0.5) for s in scene.shapes if isinstance(s, Floor) for x, y in s.cells]
    x, y = rng.choice(tokens or [(10, 10)])
    near = (x + rng.uniform(-4, 4), y + rng.uniform(-4, 4))
    wild = (rng.uniform(-5, 35), rng.uniform(-5, 35))
    at = rng.choice([near, wild, *rng.sample(cells, min(2, len(cells)))])
    page = rng.choice(["", *(page.key for page in scene.pages)])
    subject = rng.choice(choices.figures or [fix.Subject("nobody", "", "", (1, 1))])

    def key(offered):
        keys = [choice.key for choice in offered or ()]
        return rng.choice([*keys[:2], *rng.sample(keys, min(4, len(keys))), "nonsense"])

    square = [int(at[0]), int(at[1])]
    effects = [
        {"do": "damage", "dice": 2},
        {"do": "teleport", "to": square},
        {"do": "ally", "name": "Pip", "at": square},
        {"do": "profile", "name": "Úřđ", "body": 3},
        {"do": rng.choice(["block", "remove", "reveal", "open", "lock"]), "at": [square]},
    ]
    return rng.choice(
        [
            fix.CarryOut(fix.Steps((rng.choice(effects),)), subject.id),
            *[fix.MoveFigure(subject.id, at, page)] * 3,
            *[fix.AddFigure(key(choices.kinds), at, page)] * 2,
            fix.RemoveFigure(subject.id),
            fix.SetHealth(subject.id, rng.randint(0, subject.health[1] + 1)),
            fix.GiveGold(subject.id, rng.randint(-100, 300)),
            fix.GiveItem(subject.id, key(choices.items)),
            fix.TakeItem(subject.id, key(subject.items)),
            fix.Adjust(subject.id, key(subject.changes)),
            fix.OpenDoor(rng.choice([at, *doors]), page),
        ]
    )


class Meddling(Play):
    def __init__(self, case, seed):
        super().__init__(case, seed)
        self.ruleset, self.made = case.ruleset, []
        self.open_seat = case.ruleset.open_seat(case.setup.seats)

    def scene(self, seat):
        return self.ruleset.screen.scene(self.view(seat), Viewer(seat, (seat,)))

    def choices(self):
        return self.ruleset.corrector.choices(self.view(self.open_seat))

    def correct(self, correction):
        corrector, logged = self.ruleset.corrector, len(self.log)
        if refusal := corrector.refusal(self.view(self.open_seat), correction):
            assert str(refusal.reason).endswith(".")
            return
        corrector.apply(self.state, correction, self)
        self.made.append(correction)
        events = [entry.event for entry in self.log[logged:]]
        (told,) = [event for event in events if isinstance(event, fix.Corrected)]
        assert told.correction == correction and " ." not in str(told.line().text)
        assert decode(encode(told), type=fix.Corrected) == told
        for event in events:
            assert event is told or self.ruleset.screen.words(event)
        self.check()

    def check(self):
        assert self.ruleset.invariants(self.state) == [], self.made[-1]
        assert self.copy() == self.state
        if outcome := self.game.outcome(self.state):
            assert self.ruleset.screen.verdict(self.view(self.open_seat), outcome).text
            seat = self.open_seat
        else:
            seat = self.game.to_act(self.state)[0]
            assert self.game.actions(self.view(seat), seat), self.made[-1]
        assert all(svg.fragment(shape) for shape in self.scene(seat).shapes)


def meddle(case, seed, steps, chance):
    """Returns the corrections that were accepted."""
    play = Meddling(dataclasses.replace(case, steps=steps), seed)
    while play.is_running() and play.decisions < steps:
        while play.is_running() and play.rng.random() < chance:
            play.correct(any_correction(play.rng, play.choices(), play.scene(play.open_seat)))
        for seat, action in play.steps():
            play.apply(seat, action)
            assert play.ruleset.invariants(play.state) == [], (action, play.made)
            break
    if play.is_running():
        winner = play.rng.choice(play.choices().endings).key or None
        play.correct(fix.EndGame(winner))
        assert play.game.outcome(play.state).winner == winner
    if play.ruleset.campaign:
        setup = replace(case.setup, party=play.ruleset.campaign.carry(play.state))
        assert play.ruleset.invariants(play.game.start(case.scenario, setup, play)) == []
    return play.made


@pytest.mark.parametrize("case", [c for c in all_cases() if c.ruleset.corrector], ids=str)
def test_play_goes_on_after_any_correction(case):
    assert len(meddle(case, 3, steps=18, chance=0.55)) > 1
