"""The generate command."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from undercroft import games
from undercroft.cli import converting, keeping
from undercroft.cli.output import say, say_json
from undercroft.core.content.generating import Difficulty, Length
from undercroft.formats import exporting
from undercroft.server.data.pack_library import PackFinder

_SEEDS = 1_000_000  # a drawn one is short enough to pass on by word of mouth


def run(
    game: str,
    out: str,
    *,
    seed: int | None,
    length: Length,
    difficulty: Difficulty,
    packs: Sequence[str],
    new_board: bool,
    data: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    ruleset = games.with_generator(game)
    assert ruleset.scenarios.generate
    form = exporting.form_named_by(out)
    keeping.expect_free(out, force)
    seed = secrets.randbelow(_SEEDS) if seed is None else seed
    sources = PackFinder(data).among(packs, ruleset)
    scenario = ruleset.scenarios.generate(seed, length, difficulty, sources, new_board)
    text, losses = exporting.export(ruleset, scenario, form)
    keeping.keep(out, text, force)
    name = ruleset.scenarios.cover(scenario).name
    if as_json:
        made = {"name": name, "seed": seed, "length": length, "difficulty": difficulty}
        say_json({"file": out, "format": form, "lost": losses, **made})
        return
    say(f"{name}: seed {seed}, {length}, {difficulty}.")
    converting.say_written(out, form, losses)
