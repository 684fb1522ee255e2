"""Write tests/fixtures anew. Only until the first release: after it, add files and change none."""

import json
import re
import shutil
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from undercroft import games
from undercroft.core.engine.game import PERSON, Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.match.attempt import Asked
from undercroft.core.match.match import Match
from undercroft.core.screen.language import ENGLISH
from undercroft.formats import saved_game
from undercroft.formats.opening import Opened
from undercroft.server.data import scenario_library, starting, transfer
from undercroft.server.data.guests import Guest, GuestList
from undercroft.server.data.parties import Parties
from undercroft.server.data.party import Party, new_party
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
INPUTS = 12
SEEDS = range(1, 50)


def play(match: Match, until: Callable[[int], object]) -> None:
    """People follow the hints, until so many inputs are enough."""
    inputs = 0
    while True:
        while match.advance() is not None:
            pass
        if match.outcome or until(inputs):
            return
        if isinstance(asked := match.wanted, Asked):
            match.answer(asked.seat, match.hint_answer(asked))
        else:
            match.command(match.to_act[:1], match.hint(match.to_act[0]).action)
        inputs += 1


def first_quest(game: str) -> scenario_library.Quest:
    """The first after any that only teaches."""
    quests = (quest for quest in scenario_library.built_in() if quest.ruleset.id == game)
    return next(quest for quest in quests if quest.id != "ferrymans-cellar")


def begun(store: Store, game: str, *, paused: bool) -> str:
    """A game in play: waiting for real dice, or with its last move undone."""
    quest = first_quest(game)
    ruleset = quest.ruleset
    seats = {chair.seat: starting.suggested_player(quest, chair) for chair in ruleset.chairs}
    stored = starting.start(store, quest, Setup(seats), SEEDS[0])
    with closing(store.open_game(stored)) as save:
        match = Match(ruleset, save)
        play(match, lambda inputs: inputs >= INPUTS and not match.wanted)
        if paused:
            match.use_real_dice({seat: ["dice"] for seat in seats if seats[seat] == PERSON})
            play(match, lambda _: match.wanted and not isinstance(match.wanted, Asked))
        else:
            match.undo()
    return stored


def won(store: Store, game: str, name: str) -> str:
    quest = first_quest(game)
    ruleset = quest.ruleset
    setup = Setup({chair.seat: starting.USUAL_BOT for chair in ruleset.chairs})
    outcomes = ((seed, Simulation(ruleset, quest.scenario, setup, seed).play()) for seed in SEEDS)
    seed = next(seed for seed, outcome in outcomes if outcome and outcome.winner == "heroes")
    stored, parties = starting.play_out(store, quest, setup, seed), Parties(store)
    parties.enlist(stored, new_party(game, name))
    parties.settle(stored)
    return stored


def stock(store: Store) -> None:
    """A quest of each game in the library, a warband, and a guest at the paused game."""
    for quest in map(first_quest, games.GAMES):
        store.add_quest(Opened(quest.ruleset, quest.scenario, []))
        if forces := quest.ruleset.forces:
            Warbands(store.folder).add(quest.ruleset, next(iter(forces.built_in().values())))
    with GuestList(store.folder).changing("paused") as seating:
        seating.guests["anna"], seating.holders["dwarf"] = Guest("Anna", "heroes"), "anna"


def authored() -> dict[str, str]:
    """By name, files as authors would have them: of each kind, those that use the most keys."""
    texts = {"heroquest-tricks": (FIXTURES.parent / "heroquest" / "tricks.toml").read_text("utf-8")}
    for ruleset in map(games.ruleset, games.GAMES):
        scenarios, forces = ruleset.scenarios, ruleset.forces
        written = map(scenarios.write, scenarios.built_in().values())
        texts[ruleset.id] = max(written, key=_keys)
        if forces:
            written = map(forces.write, forces.built_in().values())
            texts[f"{ruleset.id}-{forces.noun}"] = max(written, key=_keys)
    return texts


def _keys(text: str) -> int:
    return len(set(re.findall(r"\w+ =", text)))


def holdings(store: Store, game: str) -> dict[str, Any]:
    with closing(store.open_game(game)) as save:
        match = Match(save.ruleset, save)
        return {
            "name": save.label.name,
            "stage": str(save.label.stage),
            "step": match.step,
            "logged": match.logged,
            "to_act": list(match.to_act),
        }


def riches(party: Party) -> dict[str, Any]:
    return {str(each.name): [each.gold, ENGLISH.rendered(each.gear)] for each in party.members}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        made = {game: begun(store, game, paused=game == "heroquest") for game in games.GAMES}
        made["heroquest-won"] = won(store, "heroquest", "The Bell Ringers")
        made["advanced-won"] = won(store, "advanced", "The Vault Breakers")
        shutil.rmtree(FIXTURES, ignore_errors=True)
        (FIXTURES / "data" / "games").mkdir(parents=True)
        for name, game in made.items():
            (FIXTURES / f"{name}{saved_game.SUFFIX}").write_bytes(transfer.export(store, game)[1])
        paused = store.folder / "games" / f"{made['heroquest']}.sqlite"
        shutil.copy(paused, FIXTURES / "data" / "games" / "paused.sqlite")
        for name, text in authored().items():
            (FIXTURES / f"{name}.toml").write_text(text, "utf-8")
        stock(store)
        for file in store.folder.glob("*.sqlite"):
            shutil.copy(file, FIXTURES / "data")
        parties = [each for each in Parties(store).all().values() if isinstance(each, Party)]
        contents = {
            "games": {name: holdings(store, game) for name, game in made.items()},
            "parties": {party.name: riches(party) for party in parties},
        }
        (FIXTURES / "contents.json").write_text(json.dumps(contents, indent=1) + "\n")


if __name__ == "__main__":
    main()
