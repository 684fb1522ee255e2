"""From a quest and a set-up form, or the party of a finished game, to a new saved game."""

from collections.abc import Mapping
from contextlib import closing, suppress

from undercroft import games
from undercroft.core.game import PERSON, Refused, Setup
from undercroft.core.match import Match
from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Chair, Ruleset
from undercroft.server import shelf
from undercroft.server.barracks import Barracks, Kept, id_of
from undercroft.server.shelf import Quest
from undercroft.server.store import Store

MACHINE = "standard"
MAX_ANSWER = 200  # characters in a free-text field
_OWN = f"{shelf.LIBRARY}/"


def suggested_player(chair: Chair) -> str:
    return PERSON if chair.for_people and not (chair.keeps_secrets or chair.opposes) else MACHINE


def fill_form(ruleset: Ruleset, setup: Setup) -> dict[str, str]:
    return {
        **{f"seat.{chair.seat}": setup.seats.get(chair.seat, "") for chair in ruleset.chairs},
        **{f"option.{name}": "on" for name in setup.options},
        **{f"field.{name}": answer for name, answer in setup.answers.items()},
        **{f"field.{seat}": _OWN + id_of(text) for seat, text in setup.forces.items()},
    }


def own_forces(quest: Quest, barracks: Barracks) -> list[tuple[str, str, bool]]:
    """For each of the player's: its value on the form, its label, and whether it may play here."""
    kept: list[Kept] = []
    with suppress(BadInput):  # a damaged library may not stop play
        kept = barracks.readable(quest.ruleset)
    return [
        (
            _OWN + each.id,
            f"{each.name} ({each.summary.points} points)",
            not each.forces.barred(each.force, quest.scenario),
        )
        for each in kept
        if not each.summary.is_list
    ]


def read_form(quest: Quest, form: Mapping[str, str], party: str, barracks: Barracks) -> Setup:
    """What the form leaves out is as suggested; an empty seat stays home."""
    ruleset = quest.ruleset
    seats = {
        chair.seat: player
        for chair in ruleset.chairs
        if (player := form.get(f"seat.{chair.seat}", suggested_player(chair)))
    }
    options = tuple(option.name for option in ruleset.options if f"option.{option.name}" in form)
    answers, forces = {}, {}
    for field in ruleset.scenarios.form(quest.scenario):
        answer = form.get(f"field.{field.name}", "").strip()
        if not field.choices and len(answer) > MAX_ANSWER:
            raise BadInput(field.label, f"it is longer than {MAX_ANSWER} characters")
        if field.force_of and answer.startswith(_OWN):
            texts = {_OWN + each.id: each.text for each in barracks.readable(ruleset)}
            if answer not in texts:
                raise BadInput(field.label, "it has been changed or removed; choose again")
            forces[field.force_of] = texts[answer]
        elif answer:
            answers[field.name] = answer
    return Setup(seats, options, answers, party, forces)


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
    return quest, Setup(match.players, before.options, answers, party, before.forces)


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
