"""Whatever a host does, in whatever order, nothing that was acknowledged is lost or doubled.

For a longer search, set UNDERCROFT_EXAMPLES to a number, and give pytest a --hypothesis-seed.
"""

import os
import shutil
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from tests.server import delves
from tests.server.browsing import Page
from tests.server.players import add_quest
from tests.server.playing import Playing
from tests.server.test_parties import keeper

EXAMPLES = int(os.environ.get("UNDERCROFT_EXAMPLES", "0"))
FIRST_QUESTS = (
    keeper("First", 300, "second"),
    keeper("Second", 20, "third"),
    keeper("Third", 1),
    delves.CRYPT,
)
# How many copies go at once, each time. With none, the page is left open for later.
CLICKS = (1,), (1,), (1, 1), (2,), ()


def step(*kinds, when=lambda thing: not thing.is_binned):
    """A rule that is given one such thing, if any kinds are named, and returns a sending."""

    def fitting(machine):
        return [i for i, t in machine.host.things.items() if t.kind in kinds and when(t)]

    def decorate(take):
        def run(self, rng):
            self.choose = rng.choice
            send = take(self, rng.choice(fitting(self))) if kinds else take(self)
            self.history.append(send)
            for times in rng.choice(CLICKS):
                send(times)

        run.__name__ = take.__name__
        chance = st.randoms(use_true_random=True)  # seeded by Hypothesis, and evenly spread
        return precondition(lambda self: not kinds or fitting(self))(rule(rng=chance)(run))

    return decorate


def in_play(thing):
    return not (thing.is_binned or thing.content.is_over)


def is_over(thing):
    return not thing.is_binned and thing.content.is_over


class Host(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.host, self.history = Playing(self.folder / "0"), []

    def teardown(self):
        self.host.house.stop()
        shutil.rmtree(self.folder)

    @initialize()
    def start_a_campaign(self):
        host = self.host
        first, *_ = [add_quest(host.site, text) for text in FIRST_QUESTS]
        host.accept(host.look())
        self.history.append(host.begin(host.seen.front.form("/games", quest=first)))
        self.history[0](1)
        host.finish(*host.listed("game"), wins=True)

    @step()
    def play(self):
        forms = self.host.seen.front.all("/games")
        own = [f for f in forms if "party" in f.fields or "library" in f.choices["quest"][0]]
        form = self.choose(self.choose([forms, own or forms]))
        return self.host.begin(form.filled({"quest": form.choices["quest"][0]}))

    @step()
    def surprise(self):
        return self.host.begin(
            self.host.seen.front.form("/surprise", game="heroquest", length="short")
        )

    @step()
    def set_up(self):
        links = [link for link in self.host.seen.front.links if link.startswith("/setup")]
        own = [link for link in links if "&" in link]  # with a party or a warband
        return self._set_up(self.choose(own or links))

    def _set_up(self, address):
        return self.host.begin(Page(self.host.site, address).form("/games"))

    @step("game", when=is_over)
    def go_on(self, game):
        return self.host.begin(self.choose(self.host.onward(game)[0]))

    @step("game", when=is_over)
    def go_elsewhere(self, game):
        return self._set_up(self.choose(self.host.onward(game)[1]))

    @step("game", when=in_play)
    def move(self, game):
        return self.host.move(game)

    @step("game", when=in_play)
    def win(self, game):
        return self.host.finish(game, wins=True)

    @step("game", when=in_play)
    def finish(self, game):
        return self.host.finish(game, wins=self.choose([True, False]))

    @step("game", when=is_over)
    def undo(self, game):
        return self.host.undo(game)

    @step("party", when=lambda thing: not thing.is_binned and len(thing.content.past) > 1)
    def restore_a_party(self, party):
        return self.host.go_back(party, self.choose)

    @step()
    def build(self):
        force = self.choose(["belfry-shrikes", *self.host.listed("warband")])
        return self.host.build(force, self.choose(["save", "play"]), self.choose([1, 2]))

    @step()
    def edit(self):
        forms = self.host.seen.front.all("/editor")
        form = self.choose(self.choose([forms, [f for f in forms if "=h" not in f.action]]))
        return self.host.edit(form.filled({k: self.choose(v) for k, v in form.choices.items()}))

    @step("game", "party", "quest", "warband")
    def rename(self, thing):
        return self.host.rename(thing)

    @step("game", "party", "quest", "warband")
    def delete(self, thing):
        return self.host.delete(thing)

    @step("game", "party", "quest", "warband", when=lambda thing: thing.is_binned)
    def visit_the_bin(self, thing):
        host = self.host
        deed = self.choose([host.restore, host.restore, host.purge, lambda _: host.empty_the_bin()])
        return deed(thing)

    @step("game", "quest", "warband")
    def export_and_import(self, thing):
        return self.host.export(thing)

    @step()
    def back_up_and_import(self):
        return self.host.back_up()

    @rule(rng=st.randoms(use_true_random=True))
    def back(self, rng):
        for send in rng.choices(self.history, k=2):
            send(rng.choice([1, 1, 2]))

    @rule(moves=st.booleans())
    def restart(self, moves):
        if moves:
            self.host.move_to(self.folder / str(next(self.host.serial)))
        else:
            self.host.house.restart()
            self.host.expect({})


TestHost = Host.TestCase
TestHost.settings = settings(
    max_examples=EXAMPLES or 4,
    stateful_step_count=80 if EXAMPLES else 30,
    derandomize=not EXAMPLES,
    phases=[Phase.generate],  # to shrink would take hours
    suppress_health_check=list(HealthCheck),
)


def test_a_campaign_with_every_form_sent_twice_and_then_once_more():
    """What a short search might miss."""
    machine = Host()
    host, sent = machine.host, machine.history

    def do(send):
        sent.append(send)
        send(2)
        return [*host.things][-1]

    try:
        machine.start_a_campaign()
        (first,), (party,) = host.listed("game"), host.listed("party")
        second = do(host.begin(host.onward(first)[0][0]))
        do(host.move(second))
        do(host.finish(second, wins=True))
        do(host.undo(second))
        do(host.finish(second, wins=True))
        do(host.go_back(party, min))
        do(host.export(second))
        warband = do(host.build("belfry-shrikes", "play", 1))
        do(host.build(warband, "save", 2))
        quest = do(host.edit(host.seen.front.form("/editor", game="warcry")))
        for thing in (quest, party, second):
            for deed in (host.rename, host.delete):
                do(deed(thing))
            sent.append(host.purge(thing))
            do(host.restore(thing))
            sent.pop(-2)(1)  # from a page that still shows it in the bin
        host.move_to(machine.folder / "other")
        for send in reversed(sent):
            send(1)
    finally:
        machine.teardown()
