"""The random player, on the printed board."""

import msgspec

from tests.heroquest.position import BASE
from tests.wandering import Wandering, check_references, leaves
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.screen.scene import Gesture, Prop, Token
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest.actions import Concede, Leave
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scene.shapes import centre
from undercroft.space.grid import squares_in


def rich_party(rng):
    kits = {
        kind: campaign.Kit(rng.randrange(900), [*map(ItemRef, rng.sample(list(BASE.items), 8))])
        for kind in BASE.heroes
    }
    return msgspec.json.encode(campaign.Party(campaign.VERSION, kits)).decode()


class Wanderer(Wandering):
    most_steps = 600

    def __init__(self, quest, seed, seats=None, **setup):
        seats = {"master": "random"} | (seats or dict.fromkeys(BASE.heroes, PERSON))
        super().__init__(RULESET, quest, Setup(seats, **setup), seed)

    def is_waited_for(self):
        return any(hero.seat in self.held for hero in self.known.party)

    def gestures(self, scene, tools):
        rng, known = self.rng, self.view.known
        things = [shape.centre for shape in scene.shapes if isinstance(shape, (Prop, Token))]
        floor = [centre(known.board, square) for square in squares_in(known.floor)]
        foes = [centre(known.board, monster.at) for monster in known.monsters]
        anywhere = (rng.uniform(-2, 28), rng.uniform(-2, 21))
        for at in [*rng.choices(things, k=3), rng.choice(floor), *foes[:2], anywhere]:
            yield Gesture(at, (rng.choice(floor),) * (rng.random() < 0.15))
        for tool in tools:
            x, y = rng.choice(tool.cells)
            yield Gesture((x + 0.5, y + 0.5), tool=tool.tool)

    def step(self, scene):
        view, viewer, pools = self.view, self.viewer, [self.check_scene(scene)]
        tools = [button for button in leaves(scene.prompt.buttons) if button.tool]
        for gesture in self.gestures(scene, tools):
            preview = self.screen.preview(view, viewer, gesture)
            check_references(RULESET, preview)
            assert preview.buttons or not gesture.tool, (gesture, preview)
            pools.append(self.check(preview.buttons))
        pools += [[self.advice()]] * 3
        pools = [[command for command in pool if not _gives_up(command)] for pool in pools]
        self.give(self.rng.choice(self.rng.choice([pool for pool in pools if pool])))


def _gives_up(command):
    order = command.order
    is_leaving = isinstance(getattr(order, "then", order), Leave) or getattr(order, "leave", False)
    return is_leaving or isinstance(order, Concede)
