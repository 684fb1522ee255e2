"""The random player, in an endless dungeon."""

from tests.advanced.base import READY_PARTY
from tests.english import InEnglish
from tests.wandering import Wandering, check_references, leaves
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.screen.scene import Floor, Gesture, Prop, Token
from undercroft.games.advanced.actions import Abandon, Concede
from undercroft.games.advanced.ruleset import RULESET

SCREEN, GAME = InEnglish(RULESET.screen), RULESET.game
HEROES = dict.fromkeys(READY_PARTY, PERSON)


class Wanderer(Wandering):
    arranged = staticmethod(sorted)  # the advised answer goes last

    def __init__(self, seed, seats=HEROES, **setup):
        scenario = next(iter(RULESET.scenarios.built_in().values()))
        super().__init__(RULESET, scenario, Setup({"master": "standard"} | seats, **setup), seed)

    def gestures(self, scene, tools):
        rng = self.rng
        things = [shape.centre for shape in scene.shapes if isinstance(shape, (Prop, Token))]
        foes = [s.centre for s in scene.shapes if isinstance(s, Token) and not s.friendly]
        floor = [
            (x + 0.5, y + 0.5) for s in scene.shapes if isinstance(s, Floor) for x, y in s.cells
        ]
        if not floor:
            return
        anywhere = (floor[0][0] + rng.uniform(-9, 9), floor[0][1] + rng.uniform(-9, 9))
        for at in [*rng.choices(things, k=3), rng.choice(floor), *foes[:2], anywhere]:
            yield Gesture(at, (rng.choice(floor),) * (rng.random() < 0.15))
        for tool in tools:
            x, y = rng.choice(tool.cells or floor)
            yield Gesture((int(x) + 0.5, int(y) + 0.5), tool=tool.tool)

    def step(self, scene):
        view, viewer, buttons = self.view, self.viewer, scene.prompt.buttons
        pools = [self.check_scene(scene)]
        pools += [self.check([button for button in buttons if button.primary])] * 5
        tools = [button for button in leaves(buttons) if button.tool]
        for gesture in self.gestures(scene, tools):
            preview = SCREEN.preview(view, viewer, gesture)
            check_references(RULESET, preview)
            pools.append(self.check(preview.buttons))
            tools += [button for button in preview.buttons if button.tool and not gesture.tool]
        pools += [[self.advice()]] * 2
        pools = [[c for c in pool if not isinstance(c.order, (Abandon, Concede))] for pool in pools]
        self.give(self.rng.choice(self.rng.choice([pool for pool in pools if pool])))
