"""A person as the Dark Master."""

import pytest

from tests.conformance.heroquest import _crowded
from tests.heroquest.position import BASE, GAME, caster, door, position, square
from tests.heroquest.scene.pointing import SCREEN, labels, named, press, route
from tests.heroquest.scene.wanderer import Wanderer
from undercroft.core.engine.game import PERSON
from undercroft.core.engine.table import Question
from undercroft.core.screen.scene import Floor, Gesture, Prop, Token, Viewer
from undercroft.games.heroquest import questions as ask
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.state import MASTER

HIM = Viewer(MASTER, (MASTER,))


def scene(game):
    return SCREEN.scene(game.view(MASTER), HIM)


def point(game, x, y, tool="", origin=None, via=()):
    middles = [(a + 0.5, b + 0.5) for a, b in ((x, y), origin or (0, 0), *via)]
    gesture = Gesture(middles[0], tuple(middles[2:]), tool, origin and middles[1])
    return SCREEN.preview(game.view(MASTER), HIM, gesture)


def spell(game, name):
    return named(named(scene(game).prompt.buttons, "Spells").menu, name)


def secretive():
    return position(
        "Bp.",
        monsters=[{"at": (2, 2), **caster("fear", gold=30)}],
        doors=[door((1, 0), (1, 1), secret=True)],
        pieces=[{"kind": "chest", "at": (4, 1)}],
        treasure=[{"at": (4, 1), "gold": 84, "text": "Under a false bottom."}],
        notes=[{"at": (3, 3), "when": "reveal", "letter": "A", "text": "A cold draught."}],
    )


def test_he_sees_what_is_hidden_marked_as_unseen_and_the_heroes_none_of_it():
    game = secretive()
    shapes = scene(game).shapes
    unseen = [each for each in shapes if getattr(each, "unseen", False)]
    assert {each.title for each in unseen if isinstance(each, (Prop, Token))} == {
        "Vex, 3 of 3 Body, unseen",
        "Secret door, shut, unseen",
        "Chest, unseen",
        "Pit trap, armed, unseen",
        "Treasure: 84 gold, unseen",
        "Note A, unseen",
    }
    assert any(isinstance(each, Floor) and (2, 2) in each.cells for each in unseen)
    assert len({each.id for each in shapes}) == len(shapes)
    theirs = SCREEN.scene(game.view("barbarian"), Viewer("barbarian", ("barbarian",)))
    assert "unseen" not in repr(theirs).replace("unseen=False", "")
    assert [sheet.name for sheet in theirs.sheets] == ["Barbarian"]


def test_pointing_at_a_hidden_thing_reads_it_out_even_in_a_heroes_turn():
    game = secretive()
    vex = point(game, 2, 2)
    assert vex.title == "Unseen: Vex" and vex.lines[1:] == ("Spells: Fear.", "Carries 30 gold.")
    assert point(game, 4, 1).lines[-2:] == ("A search finds 84 gold.", "Under a false bottom.")
    assert point(game, 3, 3).lines == ("Read out when this is seen: A cold draught.",)
    assert point(game, 1, 0).lines == ("Unseen: Secret door to the south.",)
    assert not scene(game).prompt.buttons


def test_one_click_walks_up_and_attacks_and_the_next_sends_the_next_monster():
    game = position("g..B..o", turn=MASTER)
    first = point(game, 3, 0)
    assert (first.title, first.odds) == ("The Goblin attacks the Barbarian", "44% wound")
    assert route(first) == [(1, 0), (2, 0)]
    press(game, first.buttons[0], "", "KK WB")
    assert (game.where("goblin"), game["barbarian"].body) == ((2, 0), 7)
    assert scene(game).prompt.title == "Dark Master: the Orc"
    press(game, point(game, 3, 0).buttons[0], "", "WWW")
    assert game.known.playing == "barbarian"


def test_a_monster_is_picked_by_a_click_or_dragged():
    game = position("g..B..o", turn=MASTER)
    (pick,) = point(game, 6, 0).buttons
    assert pick.label == "Play the Orc" and {(3, 0), (14, 0)} <= set(pick.cells)
    assert point(game, 3, 0, pick.tool).title == "The Orc attacks the Barbarian"
    press(game, point(game, 8, 0, origin=(6, 0)).buttons[0], "")
    assert (game.where("orc"), game.where("goblin")) == ((8, 0), (0, 0))
    assert point(game, 9, 0, origin=(8, 0)).refusal.reason == "A monster's move is never split."


def test_a_hero_out_of_reach_is_pursued_and_ending_early_is_confirmed():
    game = position("z........B.g", turn=MASTER)
    assert named(scene(game).prompt.buttons, "End turn").confirm == "1 monster could still attack."
    chase = point(game, 9, 0, origin=(0, 0))
    press(game, chase.buttons[0], "")
    assert chase.title == "Move the Zombie closer" and game.where("zombie") == (
        game["zombie"].move,
        0,
    )


@pytest.mark.parametrize("name", BASE.chaos_spells)
def test_every_chaos_spell_can_be_cast(name):
    refuge = {"escape": (14, 8)} if name == "escape" else {}
    game = position("X..B. .....", turn=MASTER, X=caster(name, **refuge))
    button = spell(game, BASE.chaos_spells[name].name)
    if button.tool:
        button = point(game, *button.cells[0], button.tool).buttons[0]
    action = button.command.order
    assert action.spell == name and action in game.actions()


def test_a_caster_walks_to_where_he_can_see_and_is_warned_of_his_own():
    game = position("Xo.B. .....", turn=MASTER, X=caster("tempest", "lightning-bolt"))
    bolt = point(game, 13, 7, spell(game, "Lightning").tool)
    assert bolt.title == "Cast Lightning Bolt to the east"
    assert bolt.warnings == ("It strikes an Orc too.",)
    tempest = point(game, 13, 7, spell(game, "Tempest").tool)
    assert route(tempest)
    press(game, tempest.buttons[0], "", "")
    assert game.statuses("barbarian") == ["delayed"]


def test_rust_offers_each_thing_that_it_could_eat():
    game = position("X.B", turn=MASTER, X=caster("rust")).equip("barbarian", "helmet")
    assert labels(point(game, 2, 0, spell(game, "Rust").tool)) == [
        "Cast Rust on the Barbarian's Broadsword",
        "Cast Rust on the Barbarian's Helmet",
    ]


def test_he_plays_a_commanded_hero():
    game = position("X.B..W", turn=MASTER, X=caster("command"))
    game.cast("command", "barbarian", "11 22", by="Vex")
    pick = named(point(game, 2, 0).buttons, "Play the Barbarian")
    blow = point(game, 5, 0, pick.tool)
    assert blow.title == "The Barbarian attacks the Wizard"
    press(game, blow.buttons[0], "", "KKW BB 11")  # and he fails to break free
    assert game["wizard"].body == 2


def test_he_is_told_what_he_is_placing():
    game = position("X.B", turn=MASTER, X=caster("fear"))
    answers = str(square((1, 0))), str(square((3, 0)))

    def put(rule, name):
        question = Question(ask.PLACE, rule, answers, (game[name].id,))
        prompt = SCREEN.question(game.view(MASTER), MASTER, question)
        return prompt.title, labels(prompt)

    assert put("HQ-DECK-9", "barbarian") == (
        "Where does the wandering monster appear?",
        ["West", "East"],
    )
    assert put("HQ-CHAOS-10", "Vex") == ("Where does Vex summon the next?", ["East", "3 east"])
    assert put("HQ-CHAOS-4", "Vex")[0] == "Where does Vex appear?"


def test_his_turn_waits_for_him_whether_or_not_a_monster_has_spells():
    for spells in ((), ("fear",)):
        game = position("X.........B", turn=MASTER, X=caster(*spells)).move((1, 0), by="Vex")
        assert GAME.to_act(game.state) == [MASTER]
        assert SCREEN.chore(game.view(MASTER), MASTER) is None


def test_all_that_he_is_offered_in_random_play_is_accepted():
    seats = dict.fromkeys(BASE.heroes, "standard") | {MASTER: PERSON}
    player = Wanderer(_crowded(RULESET.scenarios.built_in()["drowned-bell"]), 3, seats)
    player.play(40)
    assert {"Go", "Cast", "Attack"} <= player.given and player.view.known.round > 3
