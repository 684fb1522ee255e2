"""All that the rest of Undercroft knows of HeroQuest."""

from importlib.resources import files

from undercroft.core.ruleset import Chair, Ruleset, Scenarios, Types
from undercroft.games.heroquest import campaign, invariants
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.bots.levels import BOTS
from undercroft.games.heroquest.catalogue import CONTENT, HEROES
from undercroft.games.heroquest.corrections import HeroQuestCorrector
from undercroft.games.heroquest.events import AnyEvent
from undercroft.games.heroquest.facts import STATISTICS
from undercroft.games.heroquest.game import HeroQuest
from undercroft.games.heroquest.generator import generate
from undercroft.games.heroquest.odds import ODDS
from undercroft.games.heroquest.options import OPTIONS, PRESETS
from undercroft.games.heroquest.palette import QuestPalette
from undercroft.games.heroquest.questions import STANDING
from undercroft.games.heroquest.real_dice import HeroQuestDice
from undercroft.games.heroquest.scenario import checker, form, library, outline, reader, writer
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.games.heroquest.scene.briefing import briefing
from undercroft.games.heroquest.scene.chart import chart
from undercroft.games.heroquest.scene.orders import Order
from undercroft.games.heroquest.scene.screen import HeroQuestScreen
from undercroft.games.heroquest.scene.shapes import centre
from undercroft.games.heroquest.state import HEROES_SIDE, MASTER, MASTER_SIDE, State

RULESET = Ruleset(
    id="heroquest",
    name="HeroQuest",
    blurb="Four heroes, a hidden map and a handful of dice. Quick to learn.",
    game=HeroQuest(),
    screen=HeroQuestScreen(),
    types=Types(scenario=Quest, state=State, action=Action, order=Order, event=AnyEvent),
    scenarios=Scenarios(
        built_in=library.built_in,
        read=reader.read,
        write=writer.write,
        check=checker.check,
        outline=outline.outline,
        form=form.fields,
        chart=chart,
        briefing=briefing,
        generate=generate,
    ),
    chairs=[
        *(Chair(h.id, h.name, HEROES_SIDE, h.id, optional=True) for h in HEROES.values()),
        Chair(MASTER, "Dark Master", MASTER_SIDE, "master", keeps_secrets=True),
    ],
    bots=BOTS,
    options=OPTIONS,
    presets=PRESETS,
    standing=STANDING,
    round_limit=200,
    invariants=invariants.broken,
    campaign=campaign.CAMPAIGN,
    odds=ODDS,
    palette=QuestPalette(),
    centre=centre,
    art=CONTENT / "art.svg",
    reference=files("undercroft.games.heroquest") / "rules.md",
    statistics=STATISTICS,
    real_dice=HeroQuestDice(),
    corrector=HeroQuestCorrector(),
)
