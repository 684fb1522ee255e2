"""All that the rest of Undercroft knows of Warcry."""

from dataclasses import replace
from importlib.resources import files
from typing import Any

from undercroft.core.ruleset import Chair, Content, Ruleset, Scenarios, Types
from undercroft.core.screen.message import say
from undercroft.games.warcry import invariants, odds, questions
from undercroft.games.warcry.actions import Action, Concede
from undercroft.games.warcry.battlefield import ROUNDS
from undercroft.games.warcry.bots.levels import BOTS
from undercroft.games.warcry.catalogue import BASE_PACK, Catalogue, catalogue_of
from undercroft.games.warcry.corrections import WarcryCorrector
from undercroft.games.warcry.entries import SIDES
from undercroft.games.warcry.events import AnyEvent
from undercroft.games.warcry.facts import statistics
from undercroft.games.warcry.game import Warcry
from undercroft.games.warcry.options import OPTIONS, PRESETS
from undercroft.games.warcry.orders import Order
from undercroft.games.warcry.palette import DungeonPalette
from undercroft.games.warcry.real_dice import WarcryDice
from undercroft.games.warcry.scenario import checker, form, library, reader, writer
from undercroft.games.warcry.scenario.schema import Scenario
from undercroft.games.warcry.scene.chart import chart
from undercroft.games.warcry.scene.screen import WarcryScreen
from undercroft.games.warcry.state import BLUE, SEATS, State
from undercroft.games.warcry.trials import TRIALS
from undercroft.games.warcry.version1.saves import VERSION1
from undercroft.games.warcry.warband.forces import forces


def _parts(content: Catalogue) -> dict[str, Any]:
    """Those of the ruleset that depend on a catalogue."""
    return {
        "screen": WarcryScreen(content),
        "standing": questions.standing(content),
        "odds": odds.calculator(content),
        "palette": DungeonPalette(content),
        "forces": forces(content),
        "statistics": statistics(content),
        "catalogue": content,
    }


RULESET = Ruleset(
    id="warcry",
    name="Warcry",
    blurb=say("Two warbands, free movement in inches, and bridges over the fire."),
    noun=say("battle"),
    game=Warcry(),
    types=Types(
        scenario=Scenario,
        state=State,
        action=Action,
        order=Order,
        event=AnyEvent,
        concession=Concede,
    ),
    scenarios=Scenarios(
        built_in=library.built_in,
        read=reader.read,
        write=writer.write,
        check=checker.check,
        form=form.fields,
        chart=chart,
    ),
    chairs=[
        Chair(seat, SIDES[seat], seat, f"banner-{seat}", opposes=seat == BLUE) for seat in SEATS
    ],
    bots=BOTS,
    options=OPTIONS,
    slow_choices=True,
    presets=PRESETS,
    round_limit=ROUNDS + 1,
    invariants=invariants.broken,
    art=BASE_PACK / "art.svg",
    reference=files("undercroft.games.warcry") / "rules.md",
    real_dice=WarcryDice(),
    corrector=WarcryCorrector(),
    content=Content(
        kind=Catalogue,
        of=catalogue_of,
        bind=lambda ruleset, content: replace(ruleset, **_parts(content)),
        with_forces=form.with_forces,
    ),
    trials=TRIALS,
    version1=VERSION1,
    **_parts(Catalogue.of()),
)
