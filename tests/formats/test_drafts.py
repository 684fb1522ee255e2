"""Whatever the editor can export opens again, with its errors."""

import random

import pytest
from msgspec.structs import replace

from tests.formats.drawing import STAIRS, drawn
from undercroft import games
from undercroft.core.files import reading
from undercroft.core.files.document import document_of
from undercroft.core.files.problems import BadInput
from undercroft.formats import exporting
from undercroft.formats.opening import Opened, open_bytes

TEXTS = [
    "",
    " ",
    "```\nfenced\n```",
    "- Hob (100pts)\n100pts | 1 fighter",
    '{"map": {}}',
    "<quest/>",
    'kind = "warband"',
    "PK\x03\x04 %PDF \0 \x1a \ufeff",
]


def reopened(ruleset, scenario):
    text, _ = exporting.export(ruleset, scenario, "toml")
    return open_bytes(text.encode(), "draft.toml")


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def spoil(document, luck):
    holder, key = luck.choice(list(places(document)))
    if luck.random() < 0.5:
        del holder[key]
    elif isinstance(holder[key], str):
        holder[key] = luck.choice(TEXTS)
    elif isinstance(holder[key], int | float):
        holder[key] = luck.choice([-1, 0, 1, 40, 99])


@pytest.mark.parametrize("game", games.GAMES)
def test_a_spoilt_scenario_opens_as_it_was_written(game):
    ruleset, luck, faulty = games.ruleset(game), random.Random(1), 0
    whole = list(ruleset.scenarios.built_in().values())
    for _ in range(40):
        document = document_of(luck.choice(whole))
        for _ in range(3):
            spoil(document, luck)
        try:
            text = ruleset.scenarios.write(reading.build(document, ruleset.types.scenario))
            draft = ruleset.scenarios.read(text)
        except BadInput:
            continue  # the editor refuses such an edit
        opened = reopened(ruleset, draft)
        assert opened == Opened(ruleset, draft, ruleset.scenarios.check(draft), is_ours=True)
        faulty += not opened.playable
    assert faulty


@pytest.mark.parametrize("game", games.GAMES)
@pytest.mark.parametrize("text", TEXTS, ids=ascii)
def test_no_title_or_story_makes_a_draft_look_like_another_kind_of_file(game, text):
    ruleset = games.ruleset(game)
    draft = replace(ruleset.palette.blank(), name=text, story=text)
    opened = reopened(ruleset, draft)
    assert opened.is_ours and opened.scenario == draft


def test_another_programs_quest_is_not_ours():
    assert not open_bytes(drawn(STAIRS).encode(), "quest.toml").is_ours
