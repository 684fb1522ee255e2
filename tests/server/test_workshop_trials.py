"""Try it, and Weigh it."""

import json
import re
from contextlib import closing
from dataclasses import replace

import pytest

from tests.server.crafting import Tab
from undercroft import games
from undercroft.core.content.pack import Source
from undercroft.core.engine.game import PERSON
from undercroft.core.engine.simulation import Simulation
from undercroft.core.match.match import Match
from undercroft.lab import weighing
from undercroft.lab.processes import Processes
from undercroft.server.data.store import Store


def bound(game, entries):
    head = f'kind = "pack"\nformat = 1\ngame = "{game}"\nid = "mine"\nname = "Mine"\n'
    return games.ruleset(game).for_packs([Source((("pack.toml", head + entries),))])


@pytest.mark.parametrize(
    ("entry", "nearest"),
    [
        ('[monsters.it]\nmove = 4\nattack = 3\ndefend = 4\nundead = true\nmind = 0', "mummy"),
        ('[monsters.it]\nmove = 9\nbody = 3\nlarge = true', "fimir"),
        ('[monsters.it]\nlike = "goblin"\nattack = 4\ndefend = 5\nbody = 3', "goblin"),
        ('[items.it]\nname = "It"\nattack = 3\nranged = true\nprice = 300', "crossbow"),
        (
            '[spells.it]\nname = "It"\ntarget = { side = "friend" }\n'
            'effects = [{ do = "modify", stat = "defend", by = 2, until = "wounded" }]',
            "rock-skin",
        ),
    ],
)  # fmt: skip
def test_the_nearest_base_entry_is_found_by_numbers_and_verbs(entry, nearest):
    section = re.match(r"\[(\w+)", entry)[1]
    assert weighing.bout(bound("heroquest", entry), section, "mine:it").model.id == nearest


@pytest.mark.parametrize("game", games.GAMES)
def test_whatever_we_ship_can_be_tried_and_its_fight_ends(game):
    plain = games.ruleset(game)
    ruleset = plain.for_packs(plain.built_in_packs()[1:])
    for section in ruleset.trials.sections:
        ids = list(getattr(ruleset.catalogue, section))
        for id_ in ids[::-1][: 12 if section == "monsters" else 3]:
            trial = ruleset.trials.fight(ruleset.catalogue, weighing.bout(ruleset, section, id_))
            ruleset.expect_playable(trial.scenario)
            assert Simulation(plain, trial.scenario, trial.setup, 1).play(), id_


def test_advanced_sizes_its_trial_by_numbers_and_not_by_points():
    ruleset = bound("advanced", '[monsters.it]\nlike = "warrior"\nname = "It"\nw = 8\npv = 1')
    trial = ruleset.trials.fight(ruleset.catalogue, weighing.bout(ruleset, "monsters", "mine:it"))
    assert len(trial.scenario.designs[0].monsters) == 1


def test_the_bearer_of_what_is_tried_goes_first():
    ruleset = bound("heroquest", '[items.it]\nname = "It"\nattack = 2')
    trial = ruleset.trials.fight(ruleset.catalogue, weighing.bout(ruleset, "items", "mine:it"))
    assert [seat for seat, who in trial.at_the_table.seats.items() if who == PERSON] == ["dwarf"]


@pytest.mark.parametrize(
    ("game", "section", "keys", "size"),
    [
        ("heroquest", "hirelings", "attack = 8\ndefend = 8\nbody = 20", 18),
        (
            "warcry",
            "abilities",
            'cost = "double"\ntarget = { side = "foe", within = 20 }\n'
            'effects = [{ do = "damage", amount = 20 }]',
            1,
        ),
    ],
)
def test_an_addition_is_weighed_against_going_without(game, section, keys, size):
    ruleset = bound(game, f'[{section}.it]\nname = "It"\n{keys}')
    few = replace(ruleset.trials, games=12, sizes=range(size, size + 1))
    ruleset = replace(ruleset, trials=few)
    with closing(Processes(1)) as crew:
        *_, result = weighing.weigh(ruleset, weighing.bout(ruleset, section, "mine:it"), crew)
    assert result.verdict == "It makes its side much stronger"


def test_a_monster_with_more_dice_is_found_stronger_and_a_copy_is_not():
    ruleset = bound(
        "heroquest", 'monsters.copy.like = "orc"\nmonsters.more = { like = "orc", attack = 6 }'
    )
    ruleset = replace(ruleset, trials=replace(ruleset.trials, games=20, sizes=range(10, 12)))
    with closing(Processes(1)) as crew:
        copy, more = (
            [*weighing.weigh(ruleset, weighing.bout(ruleset, "monsters", f"mine:{key}"), crew)][-1]
            for key in ("copy", "more")
        )
    assert (copy.verdict, more.verdict) == ("About as strong as Orc", "Much stronger than Orc")
    assert more.wins > more.model_wins + 0.25


@pytest.mark.parametrize(
    ("game", "section", "model"),
    [
        ("heroquest", "heroes", "elf"),
        ("heroquest", "items", "longsword"),
        ("advanced", "monsters", "champion"),
        ("warcry", "fighters", "keener"),
    ],
)
def test_try_it_seats_its_author_at_once_and_leads_back(house, game, section, model):
    tab = Tab(house.site, game).make(section, "Old Gannet", model=model)
    for _ in range(2):
        table = house.site.post(re.search('data-fight="(.*?)"', tab.shown)[1])
    assert f'href="{tab.path}#{tab.at}"' in table.text
    store = Store(house.data)
    ((game_id, label),) = store.games().items()  # the second took the first one's place
    assert (label.name, label.is_trial) == ("Old Gannet (trial)", True)
    with closing(store.open_game(game_id)) as save:
        assert PERSON in Match(save.ruleset, save).players.values()
    assert house.site.get("/").is_success


def test_an_entry_that_is_gone_is_neither_tried_nor_weighed(house):
    gone = f"{Tab(house.site).path}/monsters/gone"
    assert "no longer has this entry" in house.site.post(f"{gone}/try").text
    assert "no longer has this entry" in json.loads(house.site.post(f"{gone}/weigh").text)
