"""All that the rest of Undercroft knows of Advanced HeroQuest."""

from importlib.resources import files

from undercroft.core.ruleset import Chair, Ruleset, Scenarios, Types
from undercroft.games.advanced import campaign, invariants
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.bots.levels import BOTS
from undercroft.games.advanced.catalogue import CONTENT, READY_PARTY
from undercroft.games.advanced.corrections import AdvancedCorrector
from undercroft.games.advanced.events import AnyEvent
from undercroft.games.advanced.facts import STATISTICS
from undercroft.games.advanced.game import AdvancedHeroQuest
from undercroft.games.advanced.odds import ODDS
from undercroft.games.advanced.options import OPTIONS, PRESETS
from undercroft.games.advanced.questions import STANDING
from undercroft.games.advanced.real_dice import AdvancedDice
from undercroft.games.advanced.scenario import checker, form, library, outline, reader, writer
from undercroft.games.advanced.scenario.schema import Scenario
from undercroft.games.advanced.scene import own_tables
from undercroft.games.advanced.scene.orders import Order
from undercroft.games.advanced.scene.screen import AdvancedScreen
from undercroft.games.advanced.scene.shapes import centre
from undercroft.games.advanced.state import HEROES_SIDE, MASTER, MASTER_SIDE, State

RULESET = Ruleset(
    id="advanced",
    name="Advanced HeroQuest",
    blurb="A deadly dungeon that is built as you open its doors, and is never the same twice.",
    game=AdvancedHeroQuest(),
    screen=AdvancedScreen(),
    types=Types(scenario=Scenario, state=State, action=Action, order=Order, event=AnyEvent),
    scenarios=Scenarios(
        built_in=library.built_in,
        read=reader.read,
        write=writer.write,
        check=checker.check,
        outline=outline.outline,
        form=form.fields,
        own_tables=own_tables.in_use,
    ),
    chairs=[
        *(
            Chair(
                seat,
                hero.name,
                HEROES_SIDE,
                f"{seat}-{hero.race}-{'wizard' if hero.wizard else 'warrior'}",
                optional=True,
            )
            for seat, hero in READY_PARTY.items()
        ),
        Chair(MASTER, "Game master", MASTER_SIDE, "master", keeps_secrets=True, plots=True),
    ],
    bots=BOTS,
    options=OPTIONS,
    presets=PRESETS,
    standing=STANDING,
    round_limit=3000,
    invariants=invariants.broken,
    campaign=campaign.CAMPAIGN,
    odds=ODDS,
    centre=centre,
    art=CONTENT / "art.svg",
    reference=files("undercroft.games.advanced") / "rules.md",
    statistics=STATISTICS,
    real_dice=AdvancedDice(),
    corrector=AdvancedCorrector(),
)
