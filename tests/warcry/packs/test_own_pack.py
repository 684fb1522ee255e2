"""A pack of our own invention plays with no code of its own."""

import pytest
import tomli_w
from msgspec.structs import replace

from tests.english import english
from tests.warcry.battle.places import HERE, east
from tests.warcry.packs.packing import CUTTINGS, MIRE, battle, pack
from tests.warcry.position import Position, Script, fighter, position
from undercroft.core.content.forces import Picks
from undercroft.core.content.statuses import Lasting
from undercroft.core.files.document import document_of
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.palette import Spot
from undercroft.core.screen.scene import Viewer
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.rules import fighters
from undercroft.games.warcry.ruleset import RULESET
from undercroft.server.editor import drafts

BOUND, MAPS = RULESET.for_scenario(CUTTINGS), RULESET.scenarios.built_in()


def told(log, kind):
    return [each.event for each in log if isinstance(each.event, kind)]


def test_bots_use_each_thing_in_it_and_the_screen_tells_of_it():
    assert RULESET.scenarios.check(CUTTINGS) == []
    unused = {"Fling Mud", "Marsh Light", "Hurl Turf"}
    for seed in range(6):
        played, log = battle(CUTTINGS, seed, rounds=2)
        known, screen = played.ruleset.catalogue, played.ruleset.screen
        unused -= {known.abilities[each.ability].name for each in told(log, ev.AbilityUsed)}
        assert {each.points for each in told(log, ev.Scored)} <= {3, 6}
        lines = [str(screen.words(each.event).text) for each in log]
        scene = english(screen.scene(played.state, Viewer("red", ("red",))))
        if not unused:
            break
    assert not unused
    assert any(line.startswith("The battle is Two Hummocks. Each of two") for line in lines)
    assert "scores it 3 points" in scene.aims[0].text
    assert (len(played.state.objectives), played.state.sides["red"].wild >= 3) == (2, True)


def cutters(**at):
    """Both sides' ready warband, with only these on the battlefield, and red to activate."""
    state = battle(CUTTINGS, 1, rounds=0)[0].state
    for each in state.fighters:
        place = at.get(each.id.replace("-", "_"))
        each.status, each.at = ("in", place) if place else ("reserve", each.at)
    state.tasks, state.phase, state.turn = [], "combat", "red"
    state.sides["red"].dice = position(a=HERE, dice="2 2 5 5").state.sides["red"].dice
    return Position(state, Script())


def test_a_status_holds_for_the_round_and_counts_once():
    game = cutters(red_2=HERE, red_3=(5, 9), blue_1=east(3))
    game.use("red-2", "own-mire-fling-mud", 2, "blue-1")
    assert game.line(game.told(ev.LastingGained)[0]).text == (
        "Blue's Turf Reeve has Move 1 this round. "
        "Blue's Turf Reeve has -1 Attacks with melee weapons this round."
    )
    game.do(do.Wait()).activate("blue-1").do(do.Wait()).use(
        "red-3", "own-mire-fling-mud", 5, "blue-1"
    )
    reeve = game["blue-1"]
    assert (fighters.move(reeve), fighters.weapon(reeve, 0).attacks) == (1, 3)
    assert fighters.move(game.end_round()["blue-1"]) == 5


def test_what_is_always_on_goes_by_runemarks():
    game = cutters(red_2=HERE, red_6=(5, 9), blue_1=east(3))
    assert [fighters.toughness(game.state, game[each]) for each in ("red-2", "red-6")] == [4, 5]
    assert game.activate("red-6").refusal(do.Use("own-mire-leathery", 2)) == "WC-ABL-1"


@pytest.mark.rule("WC-ABL-1")
@pytest.mark.parametrize(("dice", "damage"), [("3 5", [0, 5]), ("2", [1, 0])])
def test_a_roll_picks_the_effects_and_the_uses_run_out(dice, damage):
    game = cutters(red_1=HERE, blue_1=east(3)).use(
        "red-1", "own-mire-marsh-light", 2, "blue-1", dice
    )
    assert [game[each].damage for each in ("red-1", "blue-1")] == damage
    game.do(do.Wait()).activate("blue-1").do(do.Wait()).activate("red-1")
    assert game.refusal(do.Use("own-mire-marsh-light", 5, "blue-1")) == "WC-ABL-1"
    assert not game.refusal(do.Use("rush", 5))


@pytest.mark.rule("WC-REA-5")
def test_a_second_reaction_to_a_disengage_is_offered_and_a_bot_takes_the_better():
    own = "blue-2/own-mire-sucking-ground"
    game = cutters(red_2=HERE, blue_2=east(0)).activate("red-2")
    before = game.state.copied()
    assert game.disengage("red-2", (3, 5), answers=[own]).offered() == ("blue-2", own, "no")
    assert game["red-2"].damage == 6
    question = game.last.questions[-1][1]
    assert RULESET.bot("blue", "standard").answer(before, "blue", question, None) == own
    prompt = english(RULESET.screen.question(before, "blue", question))
    assert prompt.title == "Red's Spadehand 1 disengages. Strike Them Down or Sucking Ground?"
    assert [each.answer for each in prompt.buttons] == list(question.answers)


def test_its_feature_may_be_picked_and_is_climbed_by_its_height():
    game = cutters(red_2=(10.5, 11), blue_2=(28, 20))
    assert game.move("red-2", (10.5, 14), straight=True).told(ev.Moved)[0].inches == 5
    laid = replace(MAPS["cinder-cross"], sources=(MIRE,))
    picked = (told(battle(laid, seed, rounds=0)[1], ev.FeaturePlaced) for seed in range(9))
    assert any(each.kind == "mire:turf-stack" for placed in picked for each in placed)


def test_its_faction_and_cards_are_offered_at_set_up_only_with_the_pack_on():
    def choices(scenario):
        return {each.name: [*each.choices] for each in RULESET.scenarios.form(scenario)}

    bare, packed = (choices(replace(MAPS["cinder-cross"], sources=on)) for on in ((), (MIRE,)))
    new = {name: {*packed[name]} - {*bare[name]} for name in ("blue", "victory", "twist")}
    assert new == {
        "blue": {"mire:peat-cutters"},
        "victory": {"mire:two-hummocks"},
        "twist": {"mire:bog-mist"},
    }


def test_a_warband_built_from_its_faction_plays_with_the_pack_gone():
    forces = BOUND.forces
    assert "Peat Cutters" in {*forces.factions([])} - {*RULESET.forces.factions([])}
    counts = {"peat-cutters/turf-reeve": 1, "peat-cutters/spadehand": 7}
    built = forces.assemble(
        Picks("Mine", "Peat Cutters", counts, "peat-cutters/turf-reeve"), [], None
    )
    text = forces.write(built)
    assert RULESET.forces.read(text) == built
    assert [each for each in RULESET.forces.check(built) if each.level == "error"] == []
    _, log = battle(MAPS["slag-yard"], 1, rounds=3, forces={"red": text}, victory="attrition")
    mired = Lasting(source="red/mire-fling-mud", status="red/mire-mired", until="round-end")
    assert mired in [each.lasting for each in told(log, ev.LastingGained)]


def test_an_ability_with_no_text_is_described_by_its_effects():
    known = BOUND.catalogue
    assert str(known.text(known.abilities["mire:marsh-light"])) == (
        'Target: a visible enemy within 12". If a roll of a D6 is above 2: The target takes D6 '
        "damage. Otherwise: The user takes 1 damage. Once a battle."
    )
    for each in known.abilities.values():
        said = str(each.describe(known))
        assert said[0].isupper() and said.endswith(".") and "{" not in said


def test_a_replaced_ability_is_every_warbands():
    own = pack('abilities.dash = { like = "rush", replaces = "rush", cost = "triple" }')
    game = position(a=fighter(HERE), x=(25, 5), dice="2 2 5 5 5", packs=[own]).activate("a")
    assert [game.refusal(do.Use("rush", face)) for face in (2, 5)] == ["WC-ABL-1", None]


IMP = 'fighters.imp = { like = "keener", name = "Imp", faction = "imps", %s }\n'
IMPS = 'factions.imps = { name = "Imps", roster = { %s } }\n'
ABILITY = 'abilities.a = { name = "A", %s }'
HEAL = 'effects = { do = "heal", amount = 1 }'


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (
            IMPS % "imp = 3" + IMP % "points = 9",
            "factions, imps: its warband cannot play: One Hero",
        ),
        (IMPS % "imp = 3" + IMP % "weapons = []", "fighters, imp: weapons: a fighter needs one"),
        (IMPS % "keener = 3", "its roster needs fighters, all of this faction"),
        (IMPS % "imq = 3" + IMP % "points = 9", "roster: unknown id 'imq'"),
        (ABILITY % HEAL, "abilities, a: it needs a cost"),
        (ABILITY % f'cost = "reaction", {HEAL}', "a reaction, and nothing else, has when"),
        (ABILITY % f'cost = "quad", if = {{ in_cover = true }}, {HEAL}', 'need when = "targeted"'),
        (ABILITY % f'cost = "quad", if = {{ flag = "x" }}, {HEAL}', "Warcry has no flags"),
        (ABILITY % f'cost = "quad", if = {{ not = true }}, {HEAL}', "about just one of: roll,"),
        (ABILITY % f'cost = "quad", if = {{ roll = 6, above = 3 }}, {HEAL}', "goes in an effect"),
        (
            ABILITY % 'cost = "quad", effects = { do = "counter" }',
            'counter needs when = "targeted"',
        ),
        (ABILITY % f'when = "always", {HEAL}', "can only modify and grant"),
        ('statuses.s = { name = "S" }', "statuses, s: a status needs abilities"),
        ('features.f = { name = "F", size = [1, 2] }', "its size is [long, short]"),
        ('victories.v = { like = "hold", markers = 0 }', "objectives and treasure need markers"),
        ('twists.t = { name = "T", sight = 9 }', "twists, t: it needs a text"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_fault_is_named_with_its_file_and_place(entries, message):
    with pytest.raises(BadInput, match=r"^own\.toml") as refusal:
        Catalogue.of([pack(entries)])
    assert message in str(refusal.value)


def test_the_editor_offers_its_feature_and_cards_once_a_map_needs_it():
    blank = drafts.blank(RULESET, (MIRE,))
    document = document_of(blank.scenario) | {"packs": ["mire"]}
    draft = drafts.read("warcry", tomli_w.dumps(document), (MIRE,))
    for each, is_offered in ((blank, False), (draft, True)):
        tools = [tool.id for tool in each.palette.tools(each.scenario)]
        assert ("features:mire:turf-stack" in tools) == is_offered
        assert ("mire:bog-mist" in each.outline().label(("twist",)).choices) == is_offered
    assert blank.outline().label(("packs",)).choices == {"mire": "The Mire"}
    draft.palette.use(document, "features:mire:turf-stack", [Spot((15, 11))])
    laid = {"kind": "mire:turf-stack", "area": [13.5, 10.5, 16.5, 11.5]}
    assert document["terrain"]["features"] == [laid]
