import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from undercroft import BadInput, load
from undercroft.rl import env, environment, observing

ONE_OF_EACH = ["heroquest/drowned-bell", "advanced/gnawed-vault", "warcry/cinder-cross"]
QUEST = """
version = 1
game = "heroquest"
name = "Out"
goals = [{ kind = "escape" }]
pieces = [{ kind = "stairs", at = [1, 1] }]
doors = [{ a = [4, 2], b = [5, 2] }]
"""


def quest(tmp_path, more=""):
    (path := tmp_path / "quest.toml").write_text(QUEST + more)
    return load(path)


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice on names and on Dict spaces
@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_pettingzoos_own_tests(name):
    api_test(env(name, max_steps=30), num_cycles=20)
    seed_test(lambda: env(name, max_steps=30), num_cycles=20)


def test_the_winners_are_rewarded(tmp_path):
    game, rewards = env(quest(tmp_path)), {}
    game.reset(seed=1)
    for agent in game.agent_iter():
        _, rewards[agent], over, cut, info = game.last()
        kinds = [action.kind for action in info["actions"]]
        assert not cut
        game.step(None if over else kinds.index("leave"))
    assert rewards == {"barbarian": 1, "dwarf": 1, "elf": 1, "wizard": 1, "master": -1}


def test_only_the_master_observes_a_hidden_monster(tmp_path):
    plain = env(quest(tmp_path))
    haunted = env(quest(tmp_path, 'monsters = [{ kind = "orc", at = [6, 2] }]'))
    seen = {}
    for game in (plain, haunted):
        game.reset(seed=1)
        seen[game] = {seat: game.observe(seat)["observation"] for seat in ("barbarian", "master")}
    assert np.array_equal(seen[plain]["barbarian"], seen[haunted]["barbarian"])
    assert not np.array_equal(seen[plain]["master"], seen[haunted]["master"])
    planes = seen[plain]["barbarian"][: 8 * 64 * 64].reshape(8, 64, 64).sum(axis=(1, 2))
    counts = dict(zip(observing.PLANES, planes, strict=True))
    assert (counts["floor"], counts["friend"], counts["foe"], counts["active"]) == (12, 4, 0, 1)
    planes = seen[haunted]["master"][: 8 * 64 * 64].reshape(8, 64, 64).sum(axis=(1, 2))
    counts = dict(zip(observing.PLANES, planes, strict=True))
    assert (counts["friend"], counts["foe"]) == (1, 4)


def test_a_long_list_of_actions_comes_in_pages(tmp_path, monkeypatch):
    game = env(quest(tmp_path))
    game.reset(seed=1)
    whole = game.last()[4]["actions"]
    monkeypatch.setattr(environment, "NEXT_PAGE", 3)
    game.reset(seed=1)
    pages = []
    for _ in range(0, len(whole), 3):
        pages += game.last()[4]["actions"]
        game.step(3)
    assert (tuple(pages), game.last()[4]["actions"]) == (whole, whole[:3])
    with pytest.raises(BadInput, match="not in the action mask"):
        game.step(4)
