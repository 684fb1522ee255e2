"""Packs of one's own: the test pack, the manual's recipes, and what is refused."""

import re
from functools import cache
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from tests.advanced.base import CATALOGUE
from tests.advanced.position import position
from tests.english import english
from tests.pseudo import Pseudo, english_in
from undercroft.core.content.catalogue import sections
from undercroft.core.content.entry import Entry
from undercroft.core.content.pack import Source
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.scene import Viewer
from undercroft.formats.opening import open_path
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import entries, tables
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.vocabulary import terms
from undercroft.games.advanced.vocabulary.conditions import Condition
from undercroft.games.advanced.vocabulary.verbs import Verb

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "packs-advanced.md").read_text("utf-8")
HEAD = 'kind = "pack"\nformat = 1\ngame = "advanced"\nid = "mine"\nname = "Mine"\n'
SEATS = {chair.seat: "standard" for chair in RULESET.chairs}
VAULT = RULESET.scenarios.built_in()["gnawed-vault"]


def pack(text):
    return Source((("mine.toml", HEAD + text),))


@cache
def saltworks():
    folder = ROOT / "tests" / "packs" / "saltworks"
    opened = open_path(folder)
    assert not opened.problems
    scenario = RULESET.scenarios.read((folder / "scenarios" / "the-dry-pans.toml").read_text())
    return RULESET.with_packs(scenario, [opened.pack.source], ["saltworks"])


def play(scenario, seed, options=(), answers=None, party="", most=1500):
    """The game, and all that was done and told. Every line is put into words, and some scenes."""
    done = []
    setup = Setup(SEATS, options, answers or {}, party)
    game = Simulation(RULESET, scenario, setup, seed, lambda entry: done.append(entry.event))
    screen = game.ruleset.screen
    for step in range(most):
        if game.is_running():
            seat, decision = game.decide()
            if step % 60 == 0 or isinstance(decision.action, do.Cast):
                view = game.game.view(game.state, seat)
                english(screen.scene(view, Viewer(seat, (seat,))))
                english(screen.explain(view, seat, decision.action))
                assert RULESET.invariants(game.state) == []
            game.apply(seat, decision.action)
    for event in done:
        assert "{" not in str(screen.words(event).text)
    return game, done


def test_the_test_pack_plays_with_no_code_and_all_that_it_holds_is_used():
    games = [play(saltworks(), seed, ("master_seat",) * (seed % 2)) for seed in range(6)]
    games += [play(saltworks(), 1, answers={"party": "rolled"}, most=60)]
    catalogue = games[0][0].ruleset.catalogue
    told = msgspec.json.encode([event for _, done in games for event in done]).decode()
    seen = set(re.findall(r'"(saltworks:[^"]+)"', told))
    marl = games[0][0].state.known.model("hero-4")
    assert (marl.sheet, marl.calling) == ("saltworks:marl", "saltworks:briner")
    assert marl.gear.get("saltworks:rock-salt", 0) < 6
    wanted = {each.id for each in catalogue.of_packs()} | {*catalogue.abilities}
    unspoken = (
        "marl",
        "briner",
        "rock-salt",
        "sole-tonic/drink",
        "bury",
        "cornered",
        "holds",
        "gives",
    )
    wanted = {id_ for id_ in wanted if id_.startswith("saltworks:") and not id_.endswith(unspoken)}
    assert wanted - seen == set()
    choices = [e for _, done in games for e in done if isinstance(e, ev.StatusGained)]
    assert "saltworks:crust" in {each.source for each in choices}


def test_each_ready_seat_has_a_choice_once_a_pack_brings_a_hero():
    assert len(RULESET.scenarios.form(VAULT)) == 2
    *_, last = english(RULESET.scenarios.form(saltworks()))
    assert (last.name, [*last.choices.values()][:2]) == (
        "hero-4",
        ["Marl Saltry, Panner Briner", "Aldric Thorne, Human Warrior"],
    )
    game, _ = play(saltworks(), 0, answers={"hero-4": "osric", "hero-1": "saltworks:marl"}, most=0)
    assert [hero.name[:4] for hero in game.state.known.heroes] == ["Marl", "Borg", "Sylv", "Osri"]
    with pytest.raises(BadInput, match="Marl Saltry is chosen for two seats"):
        play(saltworks(), 0, answers={"hero-1": "saltworks:marl"})


def test_a_party_needs_the_packs_that_it_uses():
    game, _ = play(saltworks(), 0, most=0)
    game.apply("hero-1", do.Concede())
    party = game.ruleset.campaign.carry(game.state)
    members = english(game.ruleset.campaign.members(party))
    assert (members[3].gear["Rake"], members[4].name) == (1, "Carter")
    with pytest.raises(BadInput, match=r"needs a pack that is not on .*saltworks:panner"):
        RULESET.campaign.members(party)
    onward = replace(VAULT, sources=saltworks().sources)
    assert (
        play(onward, 0, party=party, most=20)[0].state.known.model("hero-4").name == "Marl Saltry"
    )


def test_every_ability_can_describe_itself_in_any_language():
    catalogue = RULESET.for_scenario(saltworks()).catalogue
    for ability in catalogue.abilities.values():
        assert english_in(Pseudo().text(ability.describe(catalogue))) == [], ability.id
    assert str(catalogue.spells["saltworks:salt-lash"].describe(catalogue)) == (
        "On all in a 3 by 3 template, in sight. Range 10 squares. Rolls 4 damage dice. If the"
        " target fails a test of Toughness: Gives the status Parched. It lasts 2 turns."
    )


@pytest.mark.parametrize(
    ("heading", "used"),
    [
        ("A monster", "mine:cinder-hound/breath"),
        ("A spell", "mine:hail"),
        ("A hero", "mine:ysolde/rally"),
    ],
)
def test_the_manuals_recipes_are_used_by_the_bots(heading, used):
    recipe = re.search(rf"## {heading}\n.*?```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
    scenario = replace(VAULT, tables={}, sources=(pack(recipe),))
    assert RULESET.scenarios.check(scenario) == []
    games = (play(scenario, seed, ("master_seat",))[1] for seed in range(12))
    assert any(isinstance(e, ev.SpellCast) and e.spell == used for done in games for e in done)


def test_the_manuals_other_recipes_are_sound():
    for recipe in re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[3:]:
        assert Catalogue.of([pack(recipe)])
    for line in re.findall(r"^\| [a-z ]+ \| `(.* = .*)` \|$", GUIDE, re.MULTILINE):
        assert Catalogue.of([pack(f'[monsters.a]\nlike = "warrior"\n{line}')])


def listed_under(heading):
    """The words in the first column of its table."""
    rows = re.search(rf"#+ {heading}\n.*?\n\|-.*?\n(.*?)(\n\n|\Z)", GUIDE, re.DOTALL)[1]
    return {word for row in rows.splitlines() for word in re.findall("`(.*?)`", row.split("|")[1])}


def own_keys(kind, parent):
    return {*kind.__struct_encode_fields__} - {*parent.__struct_encode_fields__}


def test_the_manual_lists_just_the_words_that_there_are():
    assert listed_under("Sections") == set(sections(Catalogue))
    assert listed_under("Verbs") == {verb.__struct_config__.tag for verb in get_args(Verb)}
    assert listed_under("Conditions") == {"roll", "flag"} | own_keys(
        Condition, Condition.__mro__[1]
    )
    for heading, words in {
        "Moments": terms.Moment,
        "Targets": terms.Target,
        "Stats": terms.Stat,
        "Traits": terms.Trait,
        "How long": terms.Until,
        "Traps": entries.TrapWorks,
        "Hazards": entries.HazardWorks,
    }.items():
        assert listed_under(heading) == set(get_args(words)) - {""}, heading
    assert set(terms.TRAITS) == set(get_args(terms.Trait))
    assert set(tables.PURPOSES) == set(get_args(tables.Purpose)) == set(CATALOGUE.serving)


def test_the_manual_names_every_key():
    kinds = [(kind, Entry) for kind in sections(Catalogue).values()]
    kinds += [(verb, msgspec.Struct) for verb in get_args(Verb)]
    keys = {key for kind, parent in kinds for key in own_keys(kind, parent)}
    assert keys - set(re.findall(r"`(\w+)", GUIDE)) == set()


def test_the_manual_lists_the_tables():
    assert ", ".join(f"`{name}`" for name in Catalogue.of().tables) in GUIDE


def test_a_sheet_says_what_a_spell_uses_up():
    sheets = english(RULESET.screen.scene(position("W.").view(), Viewer("hero-4", ()))).sheets
    texts = str(sheets[0].tags)
    assert "It uses up a silver key." in texts and "It uses up a pinch of fire dust." in texts


def imp(ability):
    return f'monsters.imp = {{ like = "warrior", abilities.a = {{ {ability} }} }}'


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('tables.mine = { replaces = "wandering" }', "did you mean 'wanderers'"),
        (imp('effects = { do = "spy" }'), 'imp, abilities, a: spy needs target = "exit"'),
        (imp('target = "exit", effects = { do = "spy" }'), "no monster can cast 'mine:imp/a'"),
        (imp('effects = { do = "ward", needs = 9 }'), 'a ward needs when = "spell-strikes"'),
        (
            imp('when = "hits", range = 3, effects = { do = "wound" }'),
            "only an ability that is chosen",
        ),
        (imp('effects = { do = "status", id = "asleep" }'), "sleep and thralldom must end"),
        (
            imp('when = "turn-starts", effects = { do = "sleep", id = "asleep" }'),
            "nobody could ever play",
        ),
        (imp('effects = { do = "modify", stat = "tough", by = 1 }'), "stat: unknown value 'tough'"),
        ('monsters.imp = { like = "warrior", traits = ["thrall"] }', "only a status can have"),
        ('monsters.imp = { like = "warrior", bow = "sword" }', "monsters, imp: 'sword' is no bow"),
        ('monsters.imp = { like = "warrior", changes.tuff = 1 }', "tuff"),
        ('items.a = { name = "A", kind = "potion" }', "a potion needs an ability"),
        ('items.a = { name = "A", kind = "prize" }', "'quest-treasure' has kind = 'prize' already"),
        ('items.a = { like = "bow", missile = "sword" }', "it needs a missile"),
        ('statuses.a = { name = "A", begins = "{Name} glows." }', "only {who} and {Who}"),
        ('heroes.a = { like = "osric", gear.plate = 2 }', "at most 1 of the kind 'armour'"),
        ('heroes.a = { like = "osric", stats.ws = 2 }', "stats needs all of: ws, bs"),
        ('traps.a = { name = "A", spot = 5, disarm = 5 }', "it needs an ability, or a works"),
        ('hazards.a = { name = "A", works = "pool" }', "works as 'pool' needs a table"),
        ('tables.a = { like = "lair", serves = "lair" }', "'lair' has serves = 'lair' already"),
        ('tables.a = { name = "A", monsters.1-6 = "warrior" }', "there is a gap: no row for 7-12"),
        ('tables.a = { name = "A", monsters.1-12 = "2 wariors" }', "did you mean 'warrior'?"),
        ('tables.a = { name = "A", goods.1-12 = "rope, a" }', "these tables loop"),
        ('tables.a = { name = "A", words.1-12 = "boon" }', "row 1-12: unknown word 'boon'"),
        (
            'tables.a = { like = "chest-trap", replaces = "chest-trap", traps.1-12 = "pit" }',
            "no pit fits",
        ),
        (
            'tables.a = { like = "vermin", replaces = "vermin", hazards.1-12 = "vermin" }',
            "these tables loop",
        ),
    ],
)
def test_a_fault_is_named_with_its_place(text, fault):
    with pytest.raises(BadInput) as refusal:
        Catalogue.of([pack(text)])
    assert fault in str(refusal.value)


def test_what_is_like_a_ware_or_a_character_is_not_one_unless_it_says_so():
    catalogue = Catalogue.of([pack('items.a.like = "sword"\nmonsters.a.like = "assassin"')])
    assert (catalogue.wares, catalogue.characters) == (CATALOGUE.wares, CATALOGUE.characters)


def test_what_the_heroes_know_of_the_catalogue_leaves_out_a_scenarios_own_tables():
    known = play(VAULT, 0, most=0)[0].state.known
    assert known.catalogue.tables["wanderers"] == CATALOGUE.tables["wanderers"]
