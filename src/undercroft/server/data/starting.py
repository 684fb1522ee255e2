"""From a quest and a set-up form to a new saved game."""

from collections.abc import Mapping
from contextlib import closing, suppress

from undercroft.core.game import PERSON, Refused, Setup
from undercroft.core.journal import MemoryJournal
from undercroft.core.match import Match
from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Chair, Ruleset
from undercroft.core.text import digest
from undercroft.formats.saved_game import MAX_RECORDS, Title
from undercroft.server.data import shelf
from undercroft.server.data.barracks import Barracks, Kept
from undercroft.server.data.campaigns import Origin
from undercroft.server.data.parties import Parties
from undercroft.server.data.save import Label
from undercroft.server.data.shelf import Quest
from undercroft.server.data.store import MAX_NAME, Store

USUAL_BOT = "standard"
MAX_ANSWER = 200  # characters in a free-text field
_TRIAL = " (trial)"
_AFRESH = Origin()
_WEAKEST_FIRST = {"easy": 0, USUAL_BOT: 1, "hard": 2}


def levels(ruleset: Ruleset, chair: Chair) -> list[str]:
    return sorted(ruleset.bots[chair.side], key=lambda level: _WEAKEST_FIRST.get(level, 3))


def suggested_player(chair: Chair) -> str:
    return USUAL_BOT if chair.keeps_secrets or chair.opposes else PERSON


def fill_form(ruleset: Ruleset, setup: Setup) -> dict[str, str]:
    return {
        **{f"seat.{chair.seat}": setup.seats.get(chair.seat, "") for chair in ruleset.chairs},
        **{f"option.{name}": "on" for name in setup.options},
        **{f"field.{name}": answer for name, answer in setup.answers.items()},
        **{f"field.{seat}": shelf.own_ref(digest(text)) for seat, text in setup.forces.items()},
    }


def rival_forces(quest: Quest) -> dict[str, str]:
    """For a form that has chosen nothing: each side brings a different built-in force."""
    fields = (each for each in quest.ruleset.scenarios.form(quest.scenario) if each.force_of)
    return {f"field.{each.name}": [*each.choices][n] for n, each in enumerate(fields)}


def own_forces(quest: Quest, barracks: Barracks) -> list[tuple[str, str, bool]]:
    """For each of the player's: its value on the form, its label, and whether it may play here."""
    kept: list[Kept] = []
    with suppress(BadInput):  # a damaged library may not stop play
        kept = barracks.readable(quest.ruleset)
    return [
        (
            shelf.own_ref(each.id),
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
        if field.force_of and shelf.is_own(answer):
            texts = {shelf.own_ref(each.id): each.text for each in barracks.readable(ruleset)}
            if answer not in texts:
                raise BadInput(field.label, "it has been changed or removed; choose again")
            forces[field.force_of] = texts[answer]
        elif answer:
            answers[field.name] = answer
    return Setup(seats, options, answers, party, forces)


def start(store: Store, quest: Quest, setup: Setup, seed: int, origin: Origin = _AFRESH) -> str:
    """The new game's id."""
    ruleset = quest.ruleset
    ruleset.check_setup(quest.scenario, setup)
    save = store.new_game(ruleset.id, quest.ref, _name(quest, origin), is_trial=origin.is_trial)
    try:
        with closing(save):
            match = Match.start(ruleset, quest.scenario, setup, seed, save)
            _keep_habits(store, match)
            if real := {s: kinds for s, kinds in origin.real_dice.items() if s in setup.seats}:
                match.use_real_dice(real)
        if origin.party:
            with suppress(BadInput):  # a damaged file of parties may not stop play
                Parties(store).enlist(save.id, origin.party)
    except BaseException:
        store.remove_game(save.id)
        raise
    return save.id


def _name(quest: Quest, origin: Origin) -> str:
    name = quest.cover.name
    if origin.is_trial:
        return name[: MAX_NAME - len(_TRIAL)] + _TRIAL
    return f"{name} (practice)" if origin.party and origin.party.is_practice(quest.ref) else name


def earlier_trials(store: Store, trial: str) -> list[str]:
    """Those whose place this one takes. One that has been renamed was meant to be kept."""
    labels = {game: each for game, each in store.games().items() if isinstance(each, Label)}
    own = labels.pop(trial, None)
    return [
        game
        for game, each in labels.items()
        if own and each.is_trial and each.quest == own.quest and each.name.endswith(_TRIAL)
    ]


def play_out(store: Store, quest: Quest, setup: Setup, seed: int) -> str:
    """Store the game that bots play from this seed, as a playtest would, and return its id."""
    ruleset, journal = quest.ruleset, MemoryJournal()
    match = Match.start(ruleset, quest.scenario, setup, seed, journal)
    with suppress(BadInput):  # a loop of triggers: its author will want to see what led to it
        for _ in range(MAX_RECORDS):
            if ruleset.game.round(match.state) >= ruleset.round_limit or match.advance() is None:
                break
    return store.keep_game(Title(ruleset.id, quest.ref, quest.cover.name), match, journal)


def _keep_habits(store: Store, match: Match) -> None:
    # Neither a damaged library nor a setting that the game has dropped may stop play.
    with suppress(BadInput):
        for kind, habit in store.habits(match.ruleset.id).items():
            with suppress(Refused):
                match.set_habit(kind, habit)
