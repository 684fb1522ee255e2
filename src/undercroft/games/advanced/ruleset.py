"""All that the rest of Undercroft knows of Advanced HeroQuest."""

import dataclasses
from importlib.resources import files

from undercroft.core.ruleset import Chair, Content, Ruleset, Scenarios, Types
from undercroft.core.screen.message import say
from undercroft.games.advanced import campaign, invariants
from undercroft.games.advanced.actions import Action, Concede
from undercroft.games.advanced.bots.levels import BOTS
from undercroft.games.advanced.catalogue import BASE_PACK, Catalogue
from undercroft.games.advanced.corrections import AdvancedCorrector
from undercroft.games.advanced.events import AnyEvent
from undercroft.games.advanced.facts import STATISTICS
from undercroft.games.advanced.game import AdvancedHeroQuest
from undercroft.games.advanced.odds import ODDS
from undercroft.games.advanced.options import OPTIONS, PRESETS
from undercroft.games.advanced.orders.kinds import Order
from undercroft.games.advanced.palette import ScenarioPalette
from undercroft.games.advanced.questions import STANDING
from undercroft.games.advanced.real_dice import AdvancedDice
from undercroft.games.advanced.scenario import checker, form, library, outline, reader, writer
from undercroft.games.advanced.scenario.schema import Scenario, catalogue_of
from undercroft.games.advanced.scene import briefing, chart, own_tables
from undercroft.games.advanced.scene.screen import AdvancedScreen
from undercroft.games.advanced.scene.shapes import centre
from undercroft.games.advanced.state import MASTER, MASTER_SIDE, State
from undercroft.games.advanced.trials import TRIALS
from undercroft.games.advanced.version1 import VERSION1

_BASE = Catalogue.of()


def _chairs(catalogue: Catalogue) -> list[Chair]:
    return [
        *(form.chair(catalogue, seat, hero) for seat, hero in catalogue.seated.items()),
        Chair(MASTER, say("Game master"), MASTER_SIDE, "master", keeps_secrets=True, plots=True),
    ]


def _bind(ruleset: Ruleset, catalogue: Catalogue) -> Ruleset:
    public = catalogue.public
    return dataclasses.replace(
        ruleset,
        screen=AdvancedScreen(public),
        chairs=_chairs(public),
        campaign=campaign.of(public),
        real_dice=AdvancedDice(public),
        palette=ScenarioPalette(public),
    )


RULESET = Ruleset(
    id="advanced",
    name="Advanced HeroQuest",
    blurb=say("A deadly dungeon that is built as you open its doors, and is never the same twice."),
    game=AdvancedHeroQuest(),
    screen=AdvancedScreen(_BASE),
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
        outline=outline.outline,
        form=form.fields,
        chart=chart.chart,
        briefing=briefing.briefing,
        own_tables=own_tables.in_use,
    ),
    chairs=_chairs(_BASE),
    bots=BOTS,
    options=OPTIONS,
    presets=PRESETS,
    standing=STANDING,
    round_limit=3000,
    invariants=invariants.broken,
    campaign=campaign.of(_BASE),
    odds=ODDS,
    palette=ScenarioPalette(_BASE),
    centre=centre,
    art=BASE_PACK / "art.svg",
    reference=files("undercroft.games.advanced") / "rules.md",
    statistics=STATISTICS,
    real_dice=AdvancedDice(_BASE),
    corrector=AdvancedCorrector(),
    content=Content(kind=Catalogue, of=catalogue_of, bind=_bind),
    trials=TRIALS,
    version1=VERSION1,
    catalogue=_BASE,
)
