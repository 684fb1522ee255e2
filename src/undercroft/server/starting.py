"""From a quest and a set-up form, or the party of a finished game, to a new saved game."""

from collections.abc import Mapping
from contextlib import closing, suppress

from undercroft import games
from undercroft.core.game import PERSON, Refused, Setup
from undercroft.core.match import Match
from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Chair, Ruleset
from undercroft.server import shelf
from undercroft.server.shelf import Quest
from undercroft.server.store import Store

MACHINE = "standard"
MAX_ANSWER = 200  # characters in a free-text field


def suggested_player(chair: Chair) -> str:
    return PERSON if chair.for_people and not chair.keeps_secrets else MACHINE


def fill_form(ruleset: Ruleset, setup: Setup) -> dict[str, str]:
    return {
        **{f"seat.{chair.seat}": setup.seats.get(chair.seat, "") for chair in ruleset.chairs},
        **{f"option.{name}": "on" for name in setup.options},
        **{f"field.{name}": answer for name, answer in setup.answers.items()},
    }


def read_form(quest: Quest, form: Mapping[str, str], party: str) -> Setup:
    """What the form leaves out is as suggested; an empty seat stays home."""
    ruleset = quest.ruleset
    seats = {
        chair.seat: player
        for chair in ruleset.chairs
        if (player := form.get(f"seat.{chair.seat}", suggested_player(chair)))
    }
    options = tuple(option.name for option in ruleset.options if f"option.{option.name}" in form)
    answers = {}
    for field in ruleset.scenarios.form(quest.scenario):
        answer = form.get(f"field.{field.name}", "").strip()
        if not field.choices and len(answer) > MAX_ANSWER:
            raise BadInput(field.label, f"it is longer than {MAX_ANSWER} characters")
        if answer:
            answers[field.name] = answer
    return Setup(seats, options, answers, party)


def start(store: Store, quest: Quest, setup: Setup, seed: int) -> str:
    """The new game's id."""
    ruleset = quest.ruleset
    ruleset.check_setup(quest.scenario, setup)
    save = store.new_game(ruleset.id, quest.ref, quest.cover.name)
    try:
        with closing(save):
            _keep_habits(store, Match.start(ruleset, quest.scenario, setup, seed, save))
    except BaseException:
        store.remove_game(save.id)
        raise
    return save.id


def sequel(store: Store, game: str, ref: str) -> tuple[Quest, Setup]:
    """A finished game's set-up and party, for another quest or (with no `ref`) the same again."""
    with closing(store.open_game(game)) as save:
        ruleset = games.ruleset(save.label.ruleset)
        match = Match(ruleset, save)
        scenario, before = match.content()
    if not match.outcome:
        raise BadInput("game", "its quest is not over yet")
    last = Quest(save.label.quest, ruleset, scenario)
    quest = shelf.find(store, ref) if ref else last
    if quest.ruleset is not ruleset:
        raise BadInput("quest", f"it is not for {ruleset.name}")
    party = ruleset.carry(match.state) if ruleset.carry else ""
    answers = _still_asked(ruleset, last, quest, before.answers)
    return quest, Setup(match.players, before.options, answers, party)


def _still_asked(
    ruleset: Ruleset, last: Quest, quest: Quest, answers: Mapping[str, str]
) -> dict[str, str]:
    """The answers to those fields that are the very same on the next quest's form."""
    asked = ruleset.scenarios.form(last.scenario)
    return {
        field.name: answers[field.name]
        for field in ruleset.scenarios.form(quest.scenario)
        if field in asked and field.name in answers
    }


def _keep_habits(store: Store, match: Match) -> None:
    # Neither a damaged library nor a setting that the game has dropped may stop play.
    with suppress(BadInput):
        for kind, habit in store.habits(match.ruleset.id).items():
            with suppress(Refused):
                match.set_habit(kind, habit)
