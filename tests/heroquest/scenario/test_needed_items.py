"""Weapons, keys and spells that a quest calls for and does not provide."""

import msgspec
import pytest

from tests.heroquest.position import begin, door, quest
from undercroft.formats.printed import BASE
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest.scenario import form
from undercroft.games.heroquest.scenario.checker import check

NEAR, FAR = (4, 3), (7, 2)
DOOR = door((4, 2), (5, 2))
NEEDED = "cannot be won without an item that is not in it"


def made(*banes, **fields):
    usual = {
        "pieces": [{"kind": "stairs", "at": (1, 1)}],
        "doors": [DOOR],
        "monsters": [{"kind": "orc", "name": "Boss", "at": FAR, "harmed_by": banes}],
        "goals": [{"kind": "slay", "target": "Boss"}],
    }
    return quest(**usual | fields)


def found(given):
    return [(each.level, each.where, each.message) for each in check(given)]


def is_asked(given):
    return "needed" in [field.name for field in form.fields(given)]


TOLL = {"if": [{"carries": "tool-kit", "not": True}], "shut": True}


@pytest.mark.parametrize(
    ("given", "item"),
    [
        (made("spirit-blade"), "the Spirit Blade"),
        (made("sleep", "helmet", "spirit-blade", "battle-axe"), "the Spirit Blade"),
        (made(doors=[DOOR | {"key": "tool-kit"}]), "the Tool Kit"),
        (made(triggers=[{"when": "open", "then": [TOLL]}]), "the Tool Kit"),
        (
            made("spirit-blade", treasure=[{"area": (2, 5), "items": ["spirit-blade"]}]),
            "the Spirit",
        ),
    ],
)
def test_an_item_that_the_goal_needs_and_the_quest_lacks_is_reported(given, item):
    level, where, message = found(given)[0]
    assert level == "warning" and where.startswith(item) and NEEDED in message
    assert is_asked(given)


@pytest.mark.parametrize(
    "given",
    [
        made("spirit-blade", treasure=[{"area": NEAR, "items": ["spirit-blade"]}]),
        made("spirit-blade", "broadsword"),
        made("spirit-blade", "ball-of-flame"),
        made("spells"),
    ],
)
def test_what_any_party_can_have_is_not(given):
    assert found(given) == [] and not is_asked(given)


@pytest.mark.parametrize("bane", ["sleep", "helmet"])
def test_a_bane_that_does_no_harm_is_reported(bane):
    ((_, _, message),) = found(made(bane))
    assert message == "The quest cannot be won: a monster yields only to what does no harm."


def test_what_the_goal_can_do_without_is_reported_and_not_given():
    doors = [DOOR, door((2, 3), (2, 4), key="tool-kit")]
    given = made("spirit-blade", goals=[{"kind": "reach", "at": (8, 3)}], doors=doors)
    assert [message for *_, message in found(given)] == [
        "Whoever runs the quest should check that one detail is as its author meant.",
        "A door's key is not in the quest, so a party would have to bring it.",
    ]
    assert begin(given, "B").items("barbarian") == ["broadsword"]


@pytest.mark.rule("HQ-END-7")
def test_a_party_that_lacks_the_item_is_given_it_unless_the_players_say_not():
    given = made("spirit-blade")
    assert begin(given, "BD").items("barbarian") == ["broadsword", "spirit-blade"]
    assert begin(given, "B", needed="own").items("barbarian") == ["broadsword"]


@pytest.mark.rule("HQ-END-7")
def test_a_party_that_brings_the_item_gets_no_second():
    kits = {"dwarf": campaign.Kit(0, [BASE.items["spirit-blade"].ref])}
    party = msgspec.json.encode(campaign.Party(campaign.VERSION, kits)).decode()
    game = begin(made("spirit-blade"), "BD", party=party)
    while game.known.shopping:
        game.do(do.Ready())
    assert (game.items("barbarian"), game.items("dwarf")) == (["broadsword"], ["spirit-blade"])


def test_the_item_goes_with_the_goal_that_the_players_pick():
    given = made("spirit-blade", goals=[])
    assert is_asked(given)
    assert "spirit-blade" in begin(given, "B", goal="slay").items("barbarian")
    assert "spirit-blade" not in begin(given, "B", goal="explore").items("barbarian")
