import pytest

from tests.advanced.position import position, square
from tests.advanced.scene.pointing import SCREEN, labels, point, scene, view
from undercroft.core.engine.table import Question
from undercroft.core.screen.scene import Highlight
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.questions import FATE_LIFE


def lit(shapes, kind):
    return {c for s in shapes if isinstance(s, Highlight) and s.kind == kind for c in s.cells}


def test_an_attack_shows_its_exact_odds_and_their_reasons():
    """To kill: 2/3 x 431/1152 (AHQ-EX-1, AHQ-EX-2). To wound: 2/3 x 15/16."""
    preview = point(position("H..w .... ...."), 3, 0)
    assert preview.odds == "63% wound, 25% kill"
    assert preview.lines[0] == "After a move of 2 squares."
    assert preview.lines[1].startswith("Hits on 5+ (67%): Weapon Skill 8 against 6. 4 damage dice")


def test_a_shot_warns_of_the_friend_whom_a_fumble_would_hit():
    game = position("E.....w ....... ......H").do(do.Activate("hero-3"))
    preview = point(game, 6, 0)
    assert preview.title == "Shoot the Wickmoth Raider"
    assert preview.warnings == ("A roll of 1 (8%) hits Aldric Thorne instead.",)
    assert labels(preview)[1].startswith("Attack the Wickmoth Raider")


def test_a_template_is_shown_and_is_confirmed_if_it_covers_a_friend():
    game = position("W.....w ......H .......").do(do.Activate("hero-4"))
    preview = point(game, 5, 1, tool="cast:flames-of-death")
    assert len(lit(preview.shapes, "template")) == 9
    assert "Aldric Thorne" in preview.buttons[0].confirm


def test_a_square_beyond_the_move_is_a_run():
    preview = point(position("wH............ .............. .............."), 11, 0)
    assert (preview.title, preview.odds) == ("Run here", "75% to get there")


def test_death_zones_and_targets_are_lit():
    shapes = scene(position("H.... ...w. .....")).shapes
    assert lit(shapes, "zone") == {(3, 0), (2, 1), (4, 1), (3, 2)}
    assert lit(shapes, "target") == {(3, 1)}


def test_a_hazard_says_what_may_happen():
    preview = point(position("H.... ..... .....").add("pool", (2, 1)), 2, 1)
    assert "8% deadly poison" in preview.lines[-1]


def test_clicking_a_friend_picks_him():
    preview = point(position("H.D.w ..... ....."), 2, 0)
    assert preview.buttons[0].command.order == do.Activate("hero-2")


def test_a_fate_prompt_says_what_spending_would_change():
    game = position("Hw. ... ...", fate=2)
    question = Question(FATE_LIFE, "AHQ-KO-5", ("yes", "no"), ("hero-1", "dead"), 5)
    prompt = SCREEN.question(view(game), "hero-1", question)
    assert prompt.title == "Aldric Thorne would die"
    assert "5 Wounds cancelled, leaving 4" in prompt.text and "2 Fate Points" in prompt.text


USED = (
    "rats",
    "bats",
    "mould",
    "grate",
    "statue",
    "mushrooms",
    "pool",
    "magic-circle",
    "trapdoor",
    "rogue",
)


@pytest.mark.parametrize("foe", [".", "w"])
@pytest.mark.parametrize(
    ("kind", "deeds"),
    [
        ("pit", {do.Leap}),
        ("chasm", {do.Leap}),
        ("portcullis", {do.Hack}),
        *((kind, {do.Use}) for kind in USED),
    ],
)
def test_every_feature_offers_its_deed(kind, deeds, foe):
    line = tuple(square((3, y)) for y in range(4)) if kind in ("chasm", "portcullis") else ()
    game = position(f"..D... ..H... ...... .....{foe}").add(kind, (3, 1), squares=line)
    game.equip("H", "rope", "greek-fire", "greek-fire")
    commands = [button.command for button in point(game, 3, 1).buttons]
    assert deeds <= {type(command.order) for command in commands}
    keys = [button.key for button in scene(game).prompt.buttons]
    assert len(keys) == len(set(keys))


def test_a_fallen_friend_is_dosed_or_carried():
    game = position("H..D ....").equip("H", "healing-potion").hurt("D", 0)
    assert [b.label for b in scene(game).prompt.buttons if b.primary] == ["Help Borga Flintmane"]
    assert labels(point(game, 3, 0)) == [
        "Healing potion for Borga Flintmane",
        "Carry Borga Flintmane",
    ]
