"""All that the rest of Undercroft knows of Warcry."""

from importlib.resources import files

from undercroft.core.ruleset import Chair, Ruleset, Scenarios, Types
from undercroft.games.warcry import invariants
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.bots.levels import BOTS
from undercroft.games.warcry.catalogue import CONTENT, ROUNDS
from undercroft.games.warcry.corrections import WarcryCorrector
from undercroft.games.warcry.events import AnyEvent
from undercroft.games.warcry.facts import STATISTICS
from undercroft.games.warcry.game import Warcry
from undercroft.games.warcry.odds import ODDS
from undercroft.games.warcry.options import OPTIONS, PRESETS
from undercroft.games.warcry.palette import DungeonPalette
from undercroft.games.warcry.questions import STANDING
from undercroft.games.warcry.real_dice import WarcryDice
from undercroft.games.warcry.scenario import checker, form, library, reader, writer
from undercroft.games.warcry.scenario.schema import Scenario
from undercroft.games.warcry.scene.chart import chart
from undercroft.games.warcry.scene.orders import Order
from undercroft.games.warcry.scene.screen import WarcryScreen
from undercroft.games.warcry.state import BLUE, SEATS, State
from undercroft.games.warcry.warband.forces import FORCES

RULESET = Ruleset(
    id="warcry",
    name="Warcry",
    blurb="Two warbands, free movement in inches, and bridges over the fire.",
    noun="battle",
    game=Warcry(),
    screen=WarcryScreen(),
    types=Types(scenario=Scenario, state=State, action=Action, order=Order, event=AnyEvent),
    scenarios=Scenarios(
        built_in=library.built_in,
        read=reader.read,
        write=writer.write,
        check=checker.check,
        form=form.fields,
        chart=chart,
    ),
    chairs=[
        Chair(seat, seat.capitalize(), seat, f"banner-{seat}", opposes=seat == BLUE)
        for seat in SEATS
    ],
    bots=BOTS,
    options=OPTIONS,
    slow_choices=True,
    presets=PRESETS,
    standing=STANDING,
    round_limit=ROUNDS + 1,
    invariants=invariants.broken,
    odds=ODDS,
    palette=DungeonPalette(),
    art=CONTENT / "art.svg",
    reference=files("undercroft.games.warcry") / "rules.md",
    forces=FORCES,
    statistics=STATISTICS,
    real_dice=WarcryDice(),
    corrector=WarcryCorrector(),
)
