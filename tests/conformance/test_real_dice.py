"""Every roll that a game makes can be asked of a person."""

import re

import pytest
from msgspec.structs import replace

from tests.art import art_ids
from tests.conformance.cases import all_cases
from tests.conformance.playing import Play
from tests.english import english
from undercroft.core.engine.dice import next_key
from undercroft.core.engine.table import Stakes
from undercroft.core.match.real_dice import DiceWanted
from undercroft.draw import symbols

LOTS = (
    "choice",
    "target",
    "victim",
    "name",
    "lot",
    "secret",
)  # among things that only the referee lists


class Calling(Play):
    """Makes the call for each roll, from the view of whoever would be shown it."""

    def __init__(self, case, seed):
        self.state, self.stakes, self.calls = None, Stakes(), []
        super().__init__(case, seed)

    def announce(self, about="", needed=0, under=False):
        self.stakes = Stakes(about, needed, under)

    def roll(self, roller, die, count, purpose):
        ruleset, (stakes, self.stakes) = self.case.ruleset, (self.stakes, Stakes())
        key = next_key(dict(self.rolled), roller, purpose)
        wanted = DiceWanted(roller.seat, key, die, count, roller.id, purpose, stakes)
        kind = ruleset.real_dice.kind(die, purpose)
        assert roller.seat in self.case.setup.seats, wanted
        if self.state and purpose not in LOTS:  # the opening rolls are always the referee's
            assert kind in ruleset.real_dice.kinds(wanted.seat), wanted
            call = ruleset.real_dice.call(self.view(roller.seat), wanted)
            shown = ruleset.real_dice.call(
                self.view(ruleset.open_seat(self.case.setup.seats)), wanted
            )
            assert shown == (replace(call, faces=()) if kind == "secret" else call)
            self.calls.append((wanted, english(call)))
        return super().roll(roller, die, count, purpose)


def check_calls(case, seed):
    play = Calling(case, seed)
    list(play.steps())
    art, rules = (
        {*art_ids(case.ruleset.art), *symbols.offered(case.ruleset)},
        case.ruleset.reference.read_text("utf-8"),
    )
    for wanted, call in english(play.calls):
        values, labels = [f.value for f in call.faces], [f.label for f in call.faces]
        assert call.count == wanted.count > 0, call
        assert re.fullmatch(r"[A-Z].+: (roll|draw) .+", call.title) and call.text, call
        assert not re.search(r"None|[{}]|\b0 or|the target", call.title + call.text), call
        assert f"**{call.rule}**" in rules, call
        assert values and set(values) <= set(wanted.die.faces), call
        assert len(set(values)) == len(set(labels)) == len(values), call
        assert all(face.art in art for face in call.faces if face.art), call
    return play.calls


@pytest.mark.parametrize("case", [c for c in all_cases() if c.ruleset.real_dice], ids=str)
def test_every_roll_has_a_kind_and_a_call(case):
    assert check_calls(case, 11)
