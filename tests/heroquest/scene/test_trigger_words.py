"""What the Dark Master is told of a trigger."""

from tests.heroquest.mischief import mischievous
from tests.heroquest.position import quest
from tests.pseudo import Pseudo, english_in
from undercroft.games.heroquest.scene import trigger_lines


def test_any_trigger_is_told_in_messages():
    for made in map(mischievous, range(12)):
        for trigger in made.triggers:
            texts = [line.text for line in trigger_lines.whole(trigger, made.catalogue)]
            for text in (*texts, trigger.describe(made.catalogue)):
                assert english_in(Pseudo().text(text)) == []


def test_a_trigger_is_laid_out_to_be_played_by_hand():
    lacks = [{"carries": "helmet", "not": True}]
    steps = [{"wander": True}] * 2 + [{"if": lacks, "damage": 1, "else": [{"end": "win"}]}]
    made = quest(triggers=[{"when": "enter", "at": [(0, 3)], "repeat": True, "then": steps}])
    lines = trigger_lines.whole(made.triggers[0], made.catalogue)
    assert [" " * depth + str(text) for text, depth in lines] == [
        "Whenever a hero comes on or beside this square:",
        " 2 times: The wandering monster comes.",
        " If the hero lacks the Helmet:",
        "  The hero loses 1 Body.",
        " Otherwise:",
        "  The heroes win the quest.",
    ]
