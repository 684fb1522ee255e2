"""Small plans, and their studies."""

from undercroft import games
from undercroft.core.engine.game import Setup
from undercroft.lab.plan import Plan, Stage
from undercroft.lab.playtest import conduct
from undercroft.lab.totals import Study

QUEST = """
version = 1
game = "heroquest"
name = "The Cellar"
pieces = [{ kind = "stairs", at = [1, 1] }]
doors = [{ a = [4, 2], b = [5, 2] }, { a = [20, 14], b = [21, 14] }]
traps = [{ kind = "pit", at = [4, 2] }]
monsters = [{ kind = "gargoyle", name = "Grask", at = [7, 2] }]
goals = [{ kind = "clear" }]
"""


def stage(game, scenario, seats=None, level="standard"):
    ruleset = games.ruleset(game)
    found = ruleset.scenarios.built_in().get(scenario) or ruleset.scenarios.read(scenario)
    return Stage(found, Setup(dict.fromkeys(seats or (c.seat for c in ruleset.chairs), level)))


def cellar(count):
    """A lone wizard, and then a lone barbarian."""
    stages = tuple(stage("heroquest", QUEST, (hero, "master")) for hero in ("wizard", "barbarian"))
    return Plan(
        game="heroquest", stages=stages, kind="comparison", count=count, seed=3, watched=True
    )


def studied(plan, crew=None, **more):
    ruleset = games.ruleset(plan.game)
    study = Study(ruleset, plan)
    conduct(ruleset, study, crew, **more)
    return study


def findings(study):
    return {name: value for name, value in vars(study).items() if name != "seconds"}
