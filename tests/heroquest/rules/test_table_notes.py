"""Notes that are left to the table: when they show, their buttons, and keeping what was done."""

import pytest

from tests.correcting import Host
from tests.heroquest.position import Script, begin, door, position
from undercroft.core.files.problems import BadInput, errors_in
from undercroft.core.match import corrections as fix
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.ruleset import RULESET

host, NOTES = Host(RULESET, Script, "barbarian"), RULESET.notes
GOLD, WOUND = {"do": "gold", "amount": 40}, {"do": "damage", "amount": 1}
FORK = {"id": "made-1", "name": "Toasting Fork", "attack": 4}


def noted(drawing, note, **fields):
    return position(drawing, version=2, notes=[{"text": "Hm.", "manual": True, **note}], **fields)


def steps(*effects, things=()):
    return fix.Steps(effects, things)


def open_notes(game):
    return NOTES.open(game.quest, game.state)


def press(game, offer, figure=""):
    note = open_notes(game)[0]
    return host.corrects(game, fix.CarryOut(note.offers[offer].steps, figure, note.number, offer))


def finished(game):
    """The quest, with what has been done for the open note as its trigger."""
    host.corrects(game, fix.CloseNote(open_notes(game)[0].number, keep=True))
    ((key, done),) = NOTES.kept(game.quest, game.state).items()
    scenarios = RULESET.scenarios
    quest = scenarios.read(scenarios.write(NOTES.answered(game.quest, key, done)))
    assert not errors_in(scenarios.check(quest))
    return quest


@pytest.mark.rule("HQ-QUEST-4")
@pytest.mark.parametrize(
    ("drawing", "when", "play"),
    [
        ("B...", "step", lambda game: game.roll("22").move((3, 0))),
        ("B...", "search-traps", lambda game: game.do(do.SearchTraps())),
        ("B.p.", "trap", lambda game: game.roll("22").move((2, 0))),
        (".Bg.", "death", lambda game: game.attack("goblin", "KKK W")),
    ],
)
def test_a_note_waits_for_its_moment(drawing, when, play):
    game = noted(drawing, {"when": when, "at": (2, 0)})
    assert not open_notes(game)
    assert play(game).told(ev.Told) == [ev.Told("Hm.", manual=True)]
    assert [note.hero for note in open_notes(game)] == ["" if when == "death" else "barbarian"]
    assert when != "step" or game.where("barbarian") == (2, 0)


@pytest.mark.rule("HQ-QUEST-4")
def test_a_note_on_a_door_comes_before_it_opens():
    game = noted("..B", {"when": "open", "at": (2, 1)}, doors=[door((2, 0), (2, 1))])
    opening = do.Open((2, 0), (2, 1))
    assert game.do(opening).told(ev.Told) and not game.known.doors[0].is_open
    assert not game.do(opening).told(ev.Told) and game.known.doors[0].is_open


@pytest.mark.rule("HQ-QUEST-4")
def test_a_note_on_the_wandering_monster_comes_with_each_and_its_trigger_still_brings_it():
    card = fix.CarryOut(steps({"do": "card"}))
    game = noted("B..", {"when": "wandering", "offers": [GOLD]})
    host.corrects(game, card, "wandering WWW", [(1, 0)])
    assert len(game.known.monsters) == 1 and game.hidden.notes
    press(game, 0)
    game = begin(finished(game), "B")
    host.corrects(game, card, "wandering WWW", [(1, 0)])
    assert (len(game.known.monsters), game["barbarian"].gold) == (1, 40)


@pytest.mark.rule("HQ-QUEST-4")
def test_a_secret_note_stops_a_walk_and_stays_out_of_the_heroes_view():
    game = noted("B...", {"when": "step", "at": (2, 0), "secret": True, "offers": [GOLD]})
    game.roll("22").move((3, 0))
    assert game.where("barbarian") == (2, 0) and game.told(ev.Interrupted)
    assert "Hm." not in repr(game.view("barbarian"))
    assert press(game, 0) == "Correction: a change is made."


@pytest.mark.rule("HQ-HOST-2")
def test_a_button_counts_once_and_asks_whom_only_where_that_is_open():
    game = noted("BE..", {"offers": [GOLD, {"do": "monster", "kind": "orc"}]})
    gold, orc = open_notes(game)[0].offers
    assert [each.key for each in gold.whom] == ["barbarian", "elf", "party"] and not orc.whom
    assert press(game, 0, "elf") == "Correction: Give the Elf 40 gold."
    RULESET.corrector.apply(game.state, fix.CarryOut(gold.steps, "elf", 0, 0), Script())
    assert (game["barbarian"].gold, game["elf"].gold) == (0, 40)
    assert [each.is_taken for each in open_notes(game)[0].offers] == [True, False]
    game = noted("BE..", {"when": "search-traps", "at": (2, 0), "offers": [GOLD]})
    (offer,) = open_notes(game.do(do.SearchTraps()))[0].offers
    assert (str(offer.label), offer.whom) == ("Give the Barbarian 40 gold.", ())
    assert (
        open_notes(noted("BE..", {"when": "enter", "at": (0, 0), "offers": [GOLD]}))[0]
        .offers[0]
        .whom
    )


@pytest.mark.rule("HQ-HOST-2")
def test_what_was_done_for_a_note_happens_by_itself_next_time():
    note = {"when": "search-traps", "at": (2, 0), "offers": [WOUND]}
    game = noted("BE..", note, monsters=[{"kind": "orc", "at": (3, 2)}]).do(do.SearchTraps())
    press(game, 0)
    for hero in ("barbarian", "elf"):
        host.corrects(game, fix.GiveGold(hero, 15))
    host.corrects(game, fix.CarryOut(steps({"do": "give", "item": "made-1"}, things=[FORK])))
    host.corrects(game, fix.CarryOut(steps({"do": "profile", "at": [3, 2], "name": "Ulf"})))
    again = begin(quest := finished(game), "BE").do(do.SearchTraps())
    assert again.told(ev.Told) == [ev.Told("Hm.")] and not open_notes(again)
    for each in (game, again):
        assert [(hero.body, hero.gold) for hero in each.known.heroes] == [(7, 15), (6, 15)]
        assert each["barbarian"].items[-1].name == FORK["name"]
        assert each.hidden.lurkers[0].monster.name == "Ulf"
    assert NOTES.answered(quest, NOTES.queries(quest)[0].key, None) == game.quest


@pytest.mark.rule("HQ-HOST-2")
def test_a_note_that_is_only_read_still_takes_the_place_of_the_card():
    game = noted("B. ..", {"when": "search", "at": (11, 8)})
    quest = NOTES.answered(game.quest, NOTES.queries(game.quest)[0].key, steps())
    game = begin(quest, "B")
    (search,) = [each for each in game.actions() if isinstance(each, do.SearchTreasure)]
    assert game.do(search).told(ev.Told) == [ev.Told("Hm.")] and not quest.triggers
    with pytest.raises(BadInput, match="since been changed"):
        NOTES.answered(quest, "another", steps())


@pytest.mark.rule("HQ-HOST-1")
def test_the_host_names_a_monster_fields_a_breed_and_gives_an_item_that_goes_home():
    game = position("Bo..", breeds=[{"id": "mire-hound", "kind": "orc", "body": 3}])
    profile = {"do": "profile", "name": "Ulf", "attack": 5, "body": 4}
    host.corrects(game, fix.CarryOut(steps(profile), game["orc"].id))
    assert (game["Ulf"].attack, game["Ulf"].body, game["Ulf"].base_defend) == (5, 4, 2)
    hound, ally = {"do": "monster", "kind": "mire-hound"}, {"do": "ally", "name": "Pip"}
    host.corrects(
        game, fix.CarryOut(steps(hound, ally, {"do": "give", "item": "made-1"}, things=[FORK]))
    )
    assert game["orc 2"].body == 3 and game["Pip"] in game.known.party
    assert len(game.attack("Ulf", "KWWW WW").told(ev.Attacked)) == 1  # the fork's four dice
    assert "Toasting Fork" in campaign.carry(game.state)


@pytest.mark.rule("HQ-HOST-1")
@pytest.mark.parametrize(
    ("effect", "why"),
    [
        ({"do": "give", "item": "moon"}, "no 'moon'"),
        ({"do": "monster", "kind": ""}, "needs a kind"),
        ({"do": "monster", "kind": "orc", "spells": ["escape"]}, "Escape spell"),
        ({"do": "teleport", "to": [99, 0]}, "off the board"),
        ({"do": "damage"}, "amount or dice"),
        ({"do": "gold", "amount": "lots"}, "number"),
        ({"do": "dance"}, "dance"),
    ],
)
def test_unsound_steps_are_refused_with_the_cause(effect, why):
    assert why in str(host.refuses(position("B."), fix.CarryOut(steps(effect)))).replace('"', "'")


@pytest.mark.rule("HQ-HOST-2")
def test_what_is_done_to_a_hero_whom_the_note_names_is_kept_for_him():
    note = {"text": "The Elf stubs a toe.", "when": "search-traps", "at": (2, 0)}
    game = noted("BE..", note).do(do.SearchTraps())
    host.corrects(game, fix.CarryOut(steps(WOUND), "elf", open_notes(game)[0].number))
    game = begin(finished(game), "BE").do(do.SearchTraps())
    assert (game["barbarian"].body, game["elf"].body) == (8, 5)


@pytest.mark.parametrize("secret", [True, False])
def test_what_already_plays_is_shown_to_a_friend_and_with_a_secret_note(secret):
    rule = {"text": "Hm.", "manual": True, "secret": secret, "part_of": ["1"]}
    played = {"text": "The orc has a bow.", "when": "never", "part_of": ["1"]}
    game = position("B...", version=2, notes=[rule, played])
    assert [str(each.played) for each in NOTES.queries(game.quest)] == ["The orc has a bow."]
    assert ("bow" in str(open_notes(game)[0].text)) == secret


def test_a_friend_is_told_of_the_steps_that_a_letter_has_already():
    triggers = [{"when": "enter", "at": [(2, 0)], "letter": it, "effects": [GOLD]} for it in "AB"]
    game = noted("B...", {"letter": "A", "at": (2, 0)}, triggers=triggers)
    (query,) = NOTES.queries(game.quest)
    assert str(query.played).count("40 gold") == 1
