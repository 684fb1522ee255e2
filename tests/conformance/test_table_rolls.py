"""Each roll on a dice table links to a rule, whose row for that roll says what the log says."""

import re
from collections import Counter
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.advanced.base import CATALOGUE, TABLES
from tests.conformance import rows
from tests.conformance.cases import all_cases
from tests.heroquest.position import BASE
from tests.heroquest.rules.test_chaos import vex
from tests.scripted import ScriptedTable
from tests.server.house import House
from undercroft import games
from undercroft.core.engine.game import Setup
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.games.advanced import events as advanced
from undercroft.games.advanced.rules import rolls
from undercroft.games.heroquest import events as heroquest
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.warcry import events as warcry
from undercroft.server.data.save import Label
from undercroft.server.data.store import Store
from undercroft.server.pages.reference import render

ADVANCED = games.ruleset("advanced")


class Log(ScriptedTable):
    def __init__(self, dice):
        super().__init__(dice)
        self.rules = []

    def tell(self, rule, event, only=None):
        self.rules.append(rule)
        super().tell(rule, event, only)


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    house = House(tmp_path_factory.mktemp("data"))
    yield house
    house.stop()


def standard(game):
    return render(games.ruleset(game).reference.read_text("utf-8")).html


def disagreement(page, rule, event, screen=ADVANCED.screen):
    line = str(screen.words(event).text)
    row = rows.advanced_row(page, rule, event.table, sum(event.dice))
    is_same = rows.advanced_agrees(event.table, line, row, event.who.name if event.who else "")
    return None if is_same else f"{rule}, {sum(event.dice)}: the log has {line!r}, the row {row!r}"


def advanced_games():
    cases = [case for case in all_cases() if case.game == "advanced"]
    cases = [case for case in cases if case.name != "designed"]  # nothing in it is rolled
    yield from (pytest.param(case.scenario, case.setup, id=case.name) for case in cases)
    scenario = ADVANCED.scenarios.built_in()["deepwarren"]
    yield pytest.param(scenario, cases[0].setup, id="standard-tables")


@pytest.mark.parametrize(("scenario", "setup"), list(advanced_games()))
def test_each_roll_of_a_saved_game_is_held_against_the_page_that_it_links_to(
    house, scenario, setup
):
    journal, rolled = MemoryJournal(), []
    match = Match.start(ADVANCED, scenario, setup, 1, journal)
    while not any(TABLES[each.event.table].gives == "monsters" for each in rolled):
        moments = match.advance()
        rolled += [m.entry for m in moments if isinstance(m.entry.event, advanced.TableRolled)]
    game = Store(house.data).keep_game(Label("advanced", "", scenario.name), journal)
    for screen in (f"/games/{game}", f"/games/{game}/replay"):
        link = re.search('data-rules="(.*?)"', house.site.get(screen).text)[1]
        page = house.site.get(link).text
        assert (
            list(
                filter(
                    None,
                    (disagreement(page, e.rule, e.event, match.ruleset.screen) for e in rolled),
                )
            )
            == []
        )


@pytest.mark.parametrize("name", TABLES)
def test_every_roll_on_each_of_advanceds_standard_tables(name):
    page, count = standard("advanced"), TABLES[name].dice
    state = SimpleNamespace(hidden=SimpleNamespace(catalogue=CATALOGUE))
    events = []
    for total in range(count, 12 * count + 1):
        log = Log([total] if count == 1 else [total // 2, total - total // 2])
        rolls.roll_on(state, log, name)
        assert disagreement(page, log.rules[0], log.events[0]) is None
        events += log.events
    # The check can fail: another result is not what the first row says.
    other = next(event for event in events if event.result != events[0].result)
    assert disagreement(page, log.rules[0], replace(other, dice=events[0].dice))


@pytest.mark.parametrize(
    "spell", [spell for spell in BASE.chaos_spells.values() if spell.verb(verbs.Summon)]
)
@pytest.mark.parametrize("face", range(1, 7))
def test_heroquests_summons(spell, face):
    game = vex("#XB", spell.id).cast(spell.id, dice=str(face), by="Vex")
    came = Counter(event.monster.name for event in game.told(heroquest.Appeared))
    rule = rows.text(rows.anchored(standard("heroquest"), spell.rule))
    listed = re.findall(r"(\d)(?: (?:to|or) (\d))?: (.*?)\.", rule)
    (row,) = (words for low, high, words in listed if int(low) <= face <= int(high or low))
    assert [event.face for event in game.told(heroquest.SummonsRolled)] == [face]
    assert rows.lists_agree(", ".join(f"{count} {name}" for name, count in came.items()), row)


@pytest.mark.parametrize("face", range(1, 7))
def test_warcrys_battle_plan(face):
    ruleset, page = games.ruleset("warcry"), standard("warcry")
    scenario = next(each for each in ruleset.scenarios.built_in().values() if each.terrain.dungeon)
    scenario = replace(scenario, deployment=None, victory=None, twist=None)
    log = Log([face, face, face, 6, 1])
    setup = Setup({"red": "person", "blue": "person"}, answers={"placing": "players"})
    ruleset.game.start(scenario, setup, log)
    (plan,) = (event for event in log.events if isinstance(event, warcry.PlanDrawn))
    line = str(ruleset.screen.words(plan).text).casefold()
    victory, twist = (
        re.search(r"Published: (.*?)\.", rows.text(rows.anchored(page, f"WC-{kind}-{face}")))[1]
        for kind in ("VIC", "TWI")
    )
    assert f"the battle is {victory.casefold()}." in line
    assert f"the twist is {twist.casefold()}:" in line
    assert plan.deployment == face
