"""Files that earlier versions wrote. Every later version must open them and play on."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from tests.english import english
from tests.server.folder import opened, play_on
from undercroft.core.match.real_dice import DiceWanted
from undercroft.formats import opening
from undercroft.server.data import campaigns, onward, scenario_library, starting, transfer
from undercroft.server.data.guests import GuestList
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands

FIXTURES = Path(__file__).parent.parent / "fixtures"
CONTENTS = json.loads((FIXTURES / "contents.json").read_text())


def imported(data, name):
    game = opening.open_path(FIXTURES / f"{name}.undercroft")
    assert not game.problems
    return transfer.import_game(Store(data), game).game


def check(data, game, name):
    label = Store(data).games()[game]
    with opened(data, game) as match:
        assert CONTENTS["games"][name] == {
            "name": label.name,
            "stage": str(label.stage),
            "step": match.step,
            "logged": len(match.log()),
            "to_act": list(match.to_act),
        }


@pytest.mark.parametrize("name", ["advanced", "warcry"])
def test_an_exported_game_is_redone_undone_and_played_on(tmp_path, name):
    check(tmp_path, game := imported(tmp_path, name), name)
    with opened(tmp_path, game) as match:
        step = match.step
        match.redo()
        assert match.step > step
        match.undo()
        match.undo()
        assert match.step < step
        play_on(match, 6)
        assert match.step > step


@pytest.mark.parametrize("source", ["export", "data folder"])
def test_a_game_paused_in_mid_action_asks_for_its_dice_and_goes_on(tmp_path, source):
    if source == "export":
        game = imported(tmp_path, "heroquest")
    else:
        game = "paused"
        shutil.copytree(FIXTURES / "data", tmp_path, dirs_exist_ok=True)
    check(tmp_path, game, "heroquest")
    with opened(tmp_path, game) as match:
        step = match.step
        assert isinstance(match.wanted, DiceWanted)
        play_on(match, 6)
        assert match.step > step


@pytest.mark.parametrize("source", ["export", "data folder"])
def test_a_party_of_each_kind_takes_its_riches_to_the_next_quest(tmp_path, source):
    if source == "export":
        for name in ("heroquest-won", "advanced-won"):
            check(tmp_path, imported(tmp_path, name), name)
    else:
        shutil.copytree(FIXTURES / "data", tmp_path, dirs_exist_ok=True)
    store = Store(tmp_path)
    parties = Parties(store).all().values()
    riches = {p.name: {m.name: [m.gold, m.gear] for m in english(p.members)} for p in parties}
    assert riches == CONTENTS["parties"]
    for party in parties:
        ref = onward.ways_on(party, scenario_library.built_in())[0].quest.ref
        assert ref in ("heroquest/salt-works", "advanced/deepwarren")
        quest, origin = campaigns.with_party(store, party.id, ref)
        with opened(tmp_path, starting.start(store, quest, origin.setup, 1, origin)) as match:
            assert match.state.known.shopping
            for _ in range(5):
                assert match.advance() is not None


def test_a_data_folder_keeps_its_library_its_warband_and_its_guest(tmp_path):
    shutil.copytree(FIXTURES / "data", tmp_path, dirs_exist_ok=True)
    quests = scenario_library.imported(Store(tmp_path))
    assert [quest.ruleset.id for quest in quests] == ["warcry", "advanced", "heroquest"]
    assert [kept.is_legal for kept in Warbands(tmp_path).kept()] == [True]
    seating = GuestList(tmp_path).seating("paused")
    assert seating.guests[seating.holders["dwarf"]].name == "Anna"


@pytest.mark.parametrize(
    "name", ["heroquest", "heroquest-tricks", "advanced", "warcry", "warcry-warband"]
)
def test_an_authors_file_has_no_error_and_is_written_back_whole(name):
    path = FIXTURES / f"{name}.toml"
    found = opening.open_path(path)
    assert found.playable
    if isinstance(found, opening.OpenedForce):
        kind, content = found.forces, found.force
    else:
        kind, content = found.ruleset.scenarios, found.scenario
    assert kind.read(kind.write(content)) == content
    assert content.name == tomllib.loads(path.read_text("utf-8"))["name"]
