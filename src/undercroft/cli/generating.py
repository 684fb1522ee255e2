"""The generate command."""

import secrets

from undercroft import games
from undercroft.cli import converting, keeping
from undercroft.cli.output import say, say_json
from undercroft.core.content.generating import Difficulty, Length
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import listed
from undercroft.formats import exporting

_SEEDS = 1_000_000  # a drawn one is short enough to pass on by word of mouth


def run(
    game: str,
    out: str,
    *,
    seed: int | None,
    length: Length,
    difficulty: Difficulty,
    force: bool,
    as_json: bool,
) -> None:
    ruleset = games.ruleset(game.lower())
    if not (generate := ruleset.scenarios.generate):
        able = [each for each in games.GAMES if games.ruleset(each).scenarios.generate]
        raise BadInput("game", f"{ruleset.name} has no generator; there is one for {listed(able)}")
    form = exporting.form_named_by(out)
    keeping.expect_free(out, force)
    seed = secrets.randbelow(_SEEDS) if seed is None else seed
    scenario = generate(seed, length, difficulty)
    text, losses = exporting.export(ruleset, scenario, form)
    keeping.keep(out, text, force)
    name = ruleset.scenarios.cover(scenario).name
    if as_json:
        made = {"name": name, "seed": seed, "length": length, "difficulty": difficulty}
        say_json({"file": out, "format": form, "lost": losses, **made})
        return
    say(f"{name}: seed {seed}, {length}, {difficulty}.")
    converting.say_written(out, form, losses)
