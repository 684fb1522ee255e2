"""All that we promise to programs, a line each: python -m tests.api.surface > tests/api/surface.txt

A release may add lines to that file. It may not change or remove one.
"""

import inspect
from typing import get_args

import typer

import undercroft
from undercroft import games, rl
from undercroft.api import sights
from undercroft.cli.commands import app
from undercroft.formats import built_in


def lines():
    yield from _call("undercroft.rl.env", rl.env)
    for name in undercroft.__all__:
        yield from _call(f"undercroft.{name}", getattr(undercroft, name))
    scenario = undercroft.load("drowned-bell")
    game = scenario.start()
    turn = game.turn
    for made in (scenario, game, turn, turn.actions[0], turn.figures[0], scenario.playtest(1)):
        for name in (each for each in dir(made) if each[0] != "_"):
            yield from _call(f"{type(made).__name__}.{name}", getattr(made, name))
    yield from _command("undercroft", typer.main.get_command(app))
    for ruleset in map(games.ruleset, games.GAMES):
        yield from (f"{ruleset.id} {word}" for word in _words(ruleset))
    yield from (f"id {each}" for each, _, _ in (*built_in.scenarios(), *games.forces()))


def _call(name, value):
    yield name
    if inspect.isroutine(value):
        for place, each in enumerate(inspect.signature(value).parameters.values()):
            where = "keyword" if each.kind is each.KEYWORD_ONLY else place
            default = "" if each.default is each.empty else f"={each.default!r}"
            yield f"{name}({where}: {each.name}{default})"


def _command(name, command):
    for each in command.params:
        yield from (f"{name} {flag if flag[0] == '-' else flag.upper()}" for flag in each.opts)
    for word, below in getattr(command, "commands", {}).items():
        yield from _command(f"{name} {word}", below)


def _words(ruleset):
    yield from (f"seat {chair.seat} of side {chair.side}" for chair in ruleset.chairs)
    yield from (f"bot {side}={level}" for side, bots in ruleset.bots.items() for level in bots)
    yield from (f"option {option.name}" for option in ruleset.options)
    yield from (f"preset {label}" for label in ruleset.presets)
    yield from (f"action {sights.kind_of(each)}" for each in get_args(ruleset.types.action))
    for scenario in ruleset.scenarios.built_in().values():
        for field in ruleset.scenarios.form(scenario):
            yield from (f"setting {field.name}={value}" for value in field.choices or ["TEXT"])


def text():
    return "".join(f"{line}\n" for line in sorted(set(lines())))


if __name__ == "__main__":
    print(text(), end="")
