"""All that the rest of Undercroft knows of HeroQuest."""

from dataclasses import replace
from functools import partial
from importlib.resources import files

from undercroft.core.ruleset import Chair, Content, Ruleset, Scenarios, Types, Version1
from undercroft.core.screen.message import say
from undercroft.games.heroquest import campaign, invariants
from undercroft.games.heroquest.actions import Action, Concede
from undercroft.games.heroquest.bots.levels import BOTS
from undercroft.games.heroquest.catalogue import BASE_PACK, Catalogue
from undercroft.games.heroquest.corrections import HeroQuestCorrector
from undercroft.games.heroquest.events import AnyEvent
from undercroft.games.heroquest.facts import STATISTICS
from undercroft.games.heroquest.game import HeroQuest
from undercroft.games.heroquest.generator import generate
from undercroft.games.heroquest.odds import ODDS
from undercroft.games.heroquest.options import OPTIONS, PRESETS
from undercroft.games.heroquest.orders.kinds import Order
from undercroft.games.heroquest.palette import QuestPalette
from undercroft.games.heroquest.questions import STANDING
from undercroft.games.heroquest.real_dice import HeroQuestDice
from undercroft.games.heroquest.scenario import (
    checker,
    form,
    library,
    outline,
    reader,
    tally,
    writer,
)
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.games.heroquest.scene.briefing import briefing
from undercroft.games.heroquest.scene.chart import chart
from undercroft.games.heroquest.scene.screen import HeroQuestScreen
from undercroft.games.heroquest.scene.shapes import centre
from undercroft.games.heroquest.state import HEROES_SIDE, MASTER, MASTER_SIDE, State
from undercroft.games.heroquest.table_notes import HeroQuestNotes
from undercroft.games.heroquest.trials import TRIALS
from undercroft.games.heroquest.version1 import play, quest


def _chairs(catalogue: Catalogue) -> list[Chair]:
    heroes = catalogue.heroes.values()
    return [
        *(
            Chair(
                h.id,
                h.noun(),
                HEROES_SIDE,
                h.art or "ally",
                optional=True,
                stays_home=h.stays_home,
                about=h.own_text,
            )
            for h in heroes
        ),
        Chair(MASTER, say("Dark Master"), MASTER_SIDE, "master", keeps_secrets=True),
    ]


def _bind(ruleset: Ruleset, catalogue: Catalogue) -> Ruleset:
    return replace(
        ruleset,
        chairs=_chairs(catalogue),
        screen=HeroQuestScreen(catalogue),
        campaign=campaign.of(catalogue),
        palette=QuestPalette(catalogue),
        centre=partial(centre, catalogue.board),
    )


_BASE = Catalogue.of()
RULESET = Ruleset(
    id="heroquest",
    name="HeroQuest",
    blurb=say("Four heroes, a hidden map and a handful of dice. Quick to learn."),
    game=HeroQuest(),
    screen=HeroQuestScreen(_BASE),
    types=Types(
        scenario=Quest, state=State, action=Action, order=Order, event=AnyEvent, concession=Concede
    ),
    scenarios=Scenarios(
        built_in=library.built_in,
        read=reader.read,
        write=writer.write,
        check=checker.check,
        outline=outline.outline,
        readiness=tally.readiness,
        form=form.fields,
        chart=chart,
        briefing=briefing,
        generate=generate,
    ),
    chairs=_chairs(_BASE),
    bots=BOTS,
    options=OPTIONS,
    presets=PRESETS,
    standing=STANDING,
    round_limit=200,
    invariants=invariants.broken,
    campaign=campaign.of(_BASE),
    odds=ODDS,
    palette=QuestPalette(_BASE),
    centre=partial(centre, _BASE.board),
    art=BASE_PACK / "art.svg",
    reference=files("undercroft.games.heroquest") / "rules.md",
    statistics=STATISTICS,
    real_dice=HeroQuestDice(),
    corrector=HeroQuestCorrector(),
    notes=HeroQuestNotes(),
    content=Content(kind=Catalogue, of=lambda scenario: scenario.catalogue, bind=_bind),
    trials=TRIALS,
    version1=Version1(
        scenario=quest.scenario, state=play.state, event=play.event, answered=play.answered
    ),
    catalogue=_BASE,
)
