"""Packs play with no code of their own, and the rules know none of the base pack's names."""

import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest
import tomli_w
from msgspec.structs import replace

from tests.conformance.heroquest import cases, weir
from tests.heroquest.position import BASE
from undercroft.core.content import catalogue as sections
from undercroft.core.content.entry import Entry
from undercroft.core.content.pack import Source
from undercroft.core.content.references import renamed
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.files.problems import BadInput
from undercroft.games.heroquest import campaign, invariants
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.state import Figure
from undercroft.games.heroquest.vocabulary import terms
from undercroft.games.heroquest.vocabulary.ability import Ability, AnyEffect

MANUAL = (Path(__file__).parents[2] / "docs" / "packs-heroquest.md").read_text("utf-8")


def played(quest, seed, level="standard", seats=None, most=2000, **setup):
    """The finished game and its events. Each is put into words, and each state is sound."""
    ruleset, log = RULESET.for_scenario(quest), []
    seats = dict.fromkeys(seats or (chair.seat for chair in ruleset.chairs), level)
    game = Simulation(RULESET, quest, Setup(seats, **setup), seed, log.append)
    while game.is_running() and game.decisions < most:
        seat, decision = game.decide()
        game.apply(seat, decision.action)
        assert invariants.broken(game.state) == []
    events = [entry.event for entry in log]
    assert not any("{" in str(ruleset.screen.words(event).text) for event in events)
    return game, events


def ids_in(events):
    return set(re.findall(r'"((?:fenland|mine)[:\w/-]*)"', msgspec.json.encode(events).decode()))


def test_bots_use_each_thing_in_a_pack():
    quest, events = weir(), []
    assert [each for each in RULESET.scenarios.check(quest) if each.level == "error"] == []
    seats = ["barbarian", "dwarf", "fenland:reed-warden", "master"]
    for seed in range(8):
        game, told = played(quest, seed, seats=seats)
        events += told
        assert game.state.known.outcome and game.state.known.board.id == "fenland:weir"
    cast = {each.spell for each in events if isinstance(each, ev.SpellCast)}
    assert cast == {
        *quest.catalogue.groups["fenland:tide"].spells,
        "fenland:reed-warden/sweep",
        "fenland:mud-lurker/drag-under",
        "fenland:mud-lurker/spit",
    }
    used = {each.item.id for each in events if isinstance(each, ev.ItemUsed)}
    assert used >= {"fenland:marsh-lantern", "fenland:eel-broth"}
    drawn = {each.card for each in events if isinstance(each, ev.CardDrawn)}
    assert drawn >= {"fenland:eel-broth", "fenland:marsh-gas"}
    strikers = {each.attacker.name for each in events if isinstance(each, ev.Attacked)}
    assert strikers >= {"Reed Warden", "Punt Hand", "Mud Lurker"}


@pytest.mark.parametrize("level", ["random", "easy", "hard"])
def test_every_bot_can_play_it(level):
    assert ids_in(played(weir(), 1, level, most=150, answers={"spells": "draft"})[1])


def test_a_party_goes_on_with_a_packs_hero_and_is_refused_without_the_pack():
    quest = weir()
    game, _ = played(quest, 0, most=12)
    party = campaign.carry(game.state)
    *_, warden = RULESET.for_scenario(quest).campaign.members(party)
    assert (str(warden.name), sorted(map(str, warden.gear))) == (
        "Reed Warden",
        ["Helmet", "Marsh Lantern", "Punt Hand", "Shortsword"],
    )
    with pytest.raises(
        BadInput, match="'fenland:reed-warden' is not a hero of the packs that are on"
    ):
        RULESET.campaign.members(party)


def test_the_manuals_recipes_play():
    text = "\n".join(re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL))
    quest = weir(Source((("mine.toml", text),)))
    hounds = tuple(replace(each, kind="mine:thorn-hound") for each in quest.monsters)
    quest, seats = replace(quest, monsters=hounds), ["mine:tinker", "elf", "wizard", "master"]
    events = [event for seed in range(3) for event in played(quest, seed, seats=seats)[1]]
    cast = {each.spell for each in events if isinstance(each, ev.SpellCast)}
    assert cast >= {"mine:hailstone", "mine:tinker/patch-up", "mine:thorn-hound/bristles"}


def rows(heading):
    """Of the manual's table with that first heading: the words in backticks, by cell."""
    table = re.search(
        rf"^\| {heading} \|.*?\n\n|^\| {heading} \|.*", MANUAL, re.DOTALL | re.MULTILINE
    )
    lines = table[0].strip().splitlines()[2:]
    return [[re.findall(r"`([\w-]+)`", cell) for cell in line.split("|")[1:]] for line in lines]


def test_the_manual_lists_every_word():
    def keys(kind, common):
        referees = ("goal", "key", "origin", "used")
        return set(kind.__struct_encode_fields__) - {*common.__struct_encode_fields__, *referees}

    kinds = sections.sections(Catalogue)
    assert {name: set(own) for (name,), own, *_ in rows("Section")} == {
        name: keys(kind, Ability if issubclass(kind, Ability) else Entry)
        for name, kind in kinds.items()
    }
    assert {row[0][0] for row in rows("Key")} == keys(Ability, Entry)
    assert [word for row in rows("Moment") for word in row[0]] == list(get_args(terms.Moment))
    assert {verb: own for named, own, *_ in rows("Verb") for verb in named} == {
        each.__struct_config__.tag: list(each.__struct_encode_fields__)
        for each in get_args(AnyEffect)
        if each.__module__.endswith((".verbs", ".lasting", ".skills", ".powers"))
    }
    stats, of_any, of_heroes, of_monsters, until = (row[1] for row in rows("Word"))
    assert (stats, ["", *until]) == (list(get_args(terms.Stat)), list(get_args(terms.Until)))
    assert {*of_any, *of_heroes, *of_monsters} == set(get_args(terms.Trait)) == set(terms.TRAITS)


BASE_IDS = {id_ for section in sections.sections(Catalogue) for id_ in getattr(BASE, section)}


def other_id(id_, *_):
    """It keeps the order of ids, by which a bot breaks ties."""
    return f"x{id_}" if id_ in BASE_IDS else id_


def renamed_base():
    head = {"kind": "pack", "format": 1, "game": "heroquest", "id": "base", "name": "Other"}
    for section in sections.sections(Catalogue):
        for id_, entry in getattr(BASE, section).items():
            changed = replace(renamed(entry, other_id), id="", name=f"Q{entry.name[::-1]}", art="")
            table = msgspec.json.decode(msgspec.json.encode(changed))
            for key in ("tags", "only_for", "not_for"):
                table |= (
                    {
                        key: msgspec.json.decode(
                            msgspec.json.encode(table[key]).replace(b'"m', b'"xm')
                        )
                    }
                    if key in table
                    else {}
                )
            head.setdefault(section, {})[other_id(id_)] = table
    return Source((("other.toml", tomli_w.dumps(head).replace('tagged = "m', 'tagged = "xm')),))


class SameDice(Simulation):
    """Dice are keyed by the roller's id, which has changed."""

    def roll(self, roller, die, count, purpose):
        return super().roll(
            replace(roller, id=roller.id.removeprefix("x"))
            if isinstance(roller, Figure)
            else roller,
            die,
            count,
            purpose,
        )


def course(quest, party, seed, level):
    seats = dict.fromkeys((chair.seat for chair in RULESET.for_scenario(quest).chairs), level)
    log = []
    game = SameDice(
        RULESET, quest, Setup(seats, ("cards_2021",), {"spells": "draft"}, party), seed, log.append
    )
    while game.is_running() and game.decisions < 400:
        seat, decision = game.decide()
        game.apply(seat, decision.action)
        figures = [(each.at, each.body, len(each.lastings)) for each in game.state.known.figures]
        yield type(decision.action), figures, [(each.rule, type(each.event)) for each in log]
        log.clear()


@pytest.mark.parametrize(("seed", "level"), [(1, "standard"), (2, "standard"), (3, "random")])
def test_games_are_the_same_with_every_id_and_name_changed(seed, level):
    case = next(case for case in cases() if case.name == "crowded")
    quest = case.scenario
    other = replace(renamed(quest, other_id), sources=(renamed_base(),))
    assert not other.catalogue.items.keys() & BASE.items.keys()
    party = campaign.read(BASE, case.setup.party)
    kits = {
        other_id(kind): replace(kit, items=[ItemRef(other_id(each.id)) for each in kit.items])
        for kind, kit in party.heroes.items()
    }
    other_party = msgspec.json.encode(replace(party, heroes=kits)).decode()
    assert list(course(other, other_party, seed, level)) == list(
        course(quest, case.setup.party, seed, level)
    )
