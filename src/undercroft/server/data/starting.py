"""From a quest and a set-up form to a new saved game."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from undercroft.core.engine.game import PERSON, Refused, Setup
from undercroft.core.engine.table import Seat
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import digest
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.core.ruleset import Chair, Ruleset
from undercroft.core.screen.language import ENGLISH, Language
from undercroft.core.screen.message import Text, say, sentences
from undercroft.formats.saved_game import MAX_RECORDS
from undercroft.server.data import scenario_library
from undercroft.server.data.campaigns import Origin
from undercroft.server.data.database import Damaged
from undercroft.server.data.folder import locked
from undercroft.server.data.parties import Parties
from undercroft.server.data.save import Label
from undercroft.server.data.scenario_library import Quest
from undercroft.server.data.store import Store, marked_name, new_id
from undercroft.server.data.warbands import Kept, Warbands, forces_of

USUAL_BOT = "standard"
MAX_ANSWER = 200  # characters in a free-text field
AS_BEFORE = "as-before"  # on the form: the force that the last battle holds
_TOO_LONG = say("{field}: it is longer than {most} characters.")
_DELETED = say("{field}: it has been deleted; restore it, or choose another.")
_AFRESH = Origin()
_WEAKEST_FIRST = {"easy": 0, USUAL_BOT: 1, "hard": 2}


def levels(ruleset: Ruleset, chair: Chair) -> list[str]:
    return sorted(ruleset.bots[chair.side], key=lambda level: _WEAKEST_FIRST.get(level, 3))


def suggested_player(quest: Quest, chair: Chair) -> str:
    return "" if chair.seat in quest.ruleset.reserves(quest.scenario) else _usual_player(chair)


def _usual_player(chair: Chair) -> str:
    return USUAL_BOT if chair.keeps_secrets or chair.opposes else PERSON


def fill_form(ruleset: Ruleset, setup: Setup, warbands: Warbands) -> dict[str, str]:
    """Seats that were all left to bots are people's again: watching is chosen anew each time."""
    seats = setup.seats
    if PERSON not in seats.values():
        people = (c.seat for c in ruleset.chairs if _usual_player(c) == PERSON)
        seats = seats | {seat: PERSON for seat in people if seat in seats}
    forces = dict.fromkeys(setup.forces, AS_BEFORE)
    with suppress(BadInput):
        for seat, text in setup.forces.items():
            kept = warbands.find(warbands.versions().get(digest(text), ""))
            forces[seat] = scenario_library.own_ref(kept.id) if kept and kept.force else AS_BEFORE
    return {
        **{f"seat.{chair.seat}": seats.get(chair.seat, "") for chair in ruleset.chairs},
        **{f"option.{name}": "on" for name in setup.options},
        **{f"field.{name}": answer for name, answer in setup.answers.items()},
        **{f"field.{seat}": force for seat, force in forces.items()},
    }


def rival_forces(quest: Quest) -> dict[str, str]:
    """For a form that has chosen nothing: each side brings a different built-in force."""
    fields = (each for each in quest.ruleset.scenarios.form(quest.scenario) if each.force_of)
    return {f"field.{each.name}": [*each.choices][n] for n, each in enumerate(fields)}


class OwnForce(NamedTuple):
    value: str  # on the form
    label: Text
    barred: Text  # why it may not play here


def own_forces(quest: Quest, warbands: Warbands) -> list[OwnForce]:
    kept: list[Kept] = []
    with suppress(BadInput):  # a damaged library may not stop play
        kept = [each for each in warbands.readable(quest.ruleset) if not each.summary.is_list]
    return [_own(quest, scenario_library.own_ref(each.id), each.force) for each in kept]


def forces_as_before(quest: Quest, origin: Origin) -> dict[Seat, OwnForce]:
    """The last battle's own copies."""
    texts = origin.setup.forces if origin.setup else {}
    return {
        seat: _own(quest, AS_BEFORE, forces_of(quest.ruleset).read(text))
        for seat, text in texts.items()
    }


def _own(quest: Quest, value: str, force: Any) -> OwnForce:
    forces = forces_of(quest.ruleset)
    summary = forces.summary(force)
    label = say("{name} ({points} points)", name=summary.name, points=str(summary.points))
    if value == AS_BEFORE:
        label = say("{force}, as in that battle", force=label)
    return OwnForce(value, label, sentences(*forces.barred(force, quest.scenario)))


def first_battle(kept: Kept) -> str:
    """The set-up page of the first built-in scenario that the force may play, if any."""
    for quest in scenario_library.built_in():
        if quest.ruleset.id == kept.ruleset and not kept.forces.barred(kept.force, quest.scenario):
            field = f"field.{quest.ruleset.chairs[0].seat}={scenario_library.own_ref(kept.id)}"
            return f"/setup?quest={quest.ref}&{field}"
    return ""


def read_form(quest: Quest, form: Mapping[str, str], origin: Origin, warbands: Warbands) -> Setup:
    """What the form leaves out is as suggested; an empty seat stays home."""
    ruleset = quest.ruleset
    seats = {
        chair.seat: player
        for chair in ruleset.chairs
        if (player := form.get(f"seat.{chair.seat}", suggested_player(quest, chair)))
    }
    options = tuple(option.name for option in ruleset.options if f"option.{option.name}" in form)
    answers, forces, before = {}, {}, origin.setup.forces if origin.setup else {}
    for field in ruleset.scenarios.form(quest.scenario):
        answer = form.get(f"field.{field.name}", "").strip()
        if not field.choices and len(answer) > MAX_ANSWER:
            raise BadInput(field.name, _TOO_LONG.given(field=field.label, most=MAX_ANSWER))
        if field.force_of in before and answer == AS_BEFORE:
            forces[field.force_of] = before[field.force_of]
        elif field.force_of and scenario_library.is_own(answer):
            texts = {
                scenario_library.own_ref(each.id): each.text for each in warbands.readable(ruleset)
            }
            if answer not in texts:
                raise BadInput(field.name, _DELETED.given(field=field.label))
            forces[field.force_of] = texts[answer]
        elif answer:
            answers[field.name] = answer
    return Setup(seats, options, answers, origin.brought.party, forces, origin.brought.flags)


def start(
    store: Store,
    quest: Quest,
    setup: Setup,
    seed: int,
    origin: Origin = _AFRESH,
    game: str = "",
    language: Language = ENGLISH,
) -> str:
    """The new game's id, which is `game` if that is given."""
    ruleset, journal, game = quest.ruleset, MemoryJournal(), game or new_id()
    match = Match.start(ruleset, quest.scenario, setup, seed, journal)
    _keep_habits(store, match)
    if real := {seat: kinds for seat, kinds in origin.real_dice.items() if seat in setup.seats}:
        match.use_real_dice(real)
    label = Label(ruleset.id, quest.ref, _name(quest, origin, language), origin.is_trial).of(match)
    with locked(store.folder):
        if origin.party:  # first, so that no kill leaves a game without its party
            with suppress(Damaged):  # that may not stop play, and the front page tells of it
                Parties(store).enlist(game, origin.party)
        return store.keep_game(label, journal, game)


def _name(quest: Quest, origin: Origin, language: Language) -> str:
    name = quest.cover.name
    if origin.is_trial:
        return marked_name(name, say("{name} (trial)"), language)
    if origin.party and origin.party.is_practice(quest.ref):
        return marked_name(name, say("{name} (practice)"), language)
    return name


def earlier_trials(store: Store, trial: str) -> list[str]:
    """Those whose place this one takes. One that has been renamed was meant to be kept."""
    labels = {game: each for game, each in store.games().items() if isinstance(each, Label)}
    own = labels.pop(trial, None)
    return [
        game
        for game, each in labels.items()
        if own and each.is_trial and (each.quest, each.name) == (own.quest, own.name)
    ]


def play_out(
    store: Store, quest: Quest, setup: Setup, seed: int, name: str = "", game: str = ""
) -> str:
    """Store the game that bots play from this seed, as a playtest would, and return its id.

    That is `game`, if given; and one that is there already is not played again.
    """
    if store.holds_game(game):
        store.restore_game(game)
        return game
    ruleset, journal = quest.ruleset, MemoryJournal()
    match = Match.start(ruleset, quest.scenario, setup, seed, journal)
    with suppress(BadInput):  # a loop of triggers: its author will want to see what led to it
        for _ in range(MAX_RECORDS):
            if ruleset.game.round(match.state) >= ruleset.round_limit or match.advance() is None:
                break
    label = Label(ruleset.id, quest.ref, name or quest.cover.name)
    return store.keep_game(label.of(match), journal, game)


def _keep_habits(store: Store, match: Match) -> None:
    # Neither a damaged library nor a setting that the game has dropped may stop play.
    with suppress(BadInput):
        for kind, habit in store.habits(match.ruleset.id).items():
            with suppress(Refused):
                match.set_habit(kind, habit)
