"""What the lines of every chapter are made with."""

from typing import Literal

from undercroft.core.screen.message import (
    Form,
    Message,
    Term,
    Text,
)
from undercroft.core.screen.scene import Cue, Line
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.dice import BLACK_SHIELD, SKULL, WHITE_SHIELD
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.state import Who

Tone = Literal["plain", "quiet", "foe", "good"]

_FACES = {SKULL: "die-skull", WHITE_SHIELD: "die-white", BLACK_SHIELD: "die-black"}


def about(
    who: Who,
    sentence: Message,
    tone: Tone = "plain",
    faces: tuple[str, ...] = (),
    detail: Text = "",
    cue: Cue | None = None,
) -> Line:
    return Line(sentence.given(who=the(who)), tone, (faces,) if faces else (), detail, cue)


def piece_noun(catalogue: Catalogue, kind: str, form: Form) -> Text:
    return Term(catalogue.furniture[kind].name.lower(), form)


def red_faces(*faces: int) -> tuple[str, ...]:
    return tuple(f"die-{face}" for face in faces)


def combat_faces(*faces: int) -> tuple[str, ...]:
    return tuple(_FACES[face] for face in faces)
