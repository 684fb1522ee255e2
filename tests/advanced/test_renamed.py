"""No rule or bot knows an entry of the base pack by its id or its name."""

import re

import msgspec
import pytest
import tomli_w
from msgspec.structs import replace

from tests.advanced.base import CATALOGUE
from tests.conformance.advanced import cases
from undercroft.core.content.catalogue import sections
from undercroft.core.content.pack import Source
from undercroft.core.content.references import renamed
from undercroft.core.engine.dice import throw
from undercroft.core.engine.simulation import Simulation
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.entries import SpellHolder
from undercroft.games.advanced.lists import TREASURES, item_id, tidied
from undercroft.games.advanced.ruleset import RULESET

ENTRIES = {
    section: [e for e in getattr(CATALOGUE, section).values() if not isinstance(e, SpellHolder)]
    for section in sections(Catalogue)
}
IDS = sorted({entry.id for entries in ENTRIES.values() for entry in entries})
NEW = {id_: f"q{len(IDS) - n:03}" for n, id_ in enumerate(IDS)}  # in the opposite order, too
OLD = {new: old for old, new in NEW.items()}


def new(id_, *_):
    return NEW.get(id_, id_)


def disguised(entry):
    table = msgspec.to_builtins(replace(renamed(entry, new), id="", like="", name=new(entry.id)))
    for ability in (*table.get("abilities", {}).values(), *table.get("results", {}).values()):
        del ability["id"], ability["name"]
    return {key: value for key, value in table.items() if key not in ("called", "plural")}


def disguised_base():
    head = {"kind": "pack", "format": 1, "game": "advanced", "id": "base", "name": "Disguised"}
    body = {name: {new(e.id): disguised(e) for e in entries} for name, entries in ENTRIES.items()}
    return Source((("pack.toml", tomli_w.dumps(head | body)),))


def disguised_scenario(scenario):
    def listed(text):
        return tidied(text, lambda word: word if word in TREASURES else item_id(word, new))

    def rows(name):
        return {k: r if CATALOGUE.tables[name].words else listed(r) for k, r in own[name].items()}

    own = scenario.tables
    return replace(
        scenario,
        sources=(disguised_base(),),
        supplies=listed(scenario.supplies),
        henchmen=listed(scenario.henchmen),
        monsters={new(key): renamed(each, new) for key, each in scenario.monsters.items()},
        designs=tuple(renamed(each, new) for each in scenario.designs),
        goals=tuple(renamed(each, new) for each in scenario.goals),
        tables={new(name): rows(name) for name in own},
    )


class InTurn(Simulation):
    """Its dice go by their order, since the usual keys hold ids."""

    count = 0

    def roll(self, roller, die, count, purpose):
        self.count += 1
        return throw(self.seed, str(self.count), die, count)


def played(scenario, setup, seed):
    log = []
    game = InTurn(RULESET, scenario, setup, seed, log.append)
    while game.is_running() and game.decisions < 700:
        seat, decision = game.decide()
        log.append(decision.action)
        game.apply(seat, decision.action)
    return [msgspec.json.encode(each).decode() for each in log]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("case", [c for c in cases() if not c.scenario.sources], ids=str)
def test_seeded_games_play_the_same_with_every_id_and_name_changed(case, seed):
    plain = played(case.scenario, case.setup, seed)
    other = played(disguised_scenario(case.scenario), case.setup, seed)
    assert other != plain
    names = {new(hero.id): hero.name for hero in CATALOGUE.heroes.values()}
    assert [re.sub(r"q\d{3}", lambda m: names.get(m[0], OLD[m[0]]), e) for e in other] == plain
