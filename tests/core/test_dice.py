from collections import Counter
from itertools import product
from types import SimpleNamespace

import pytest

from undercroft.core.engine.dice import D6, Die, Luck, next_key, throw

SAMPLE = 7200
# By degrees of freedom: what a fair die's chi-squared exceeds once in a thousand samples.
UNFAIR = {2: 13.8, 5: 20.5, 35: 66.6}
PAIRS = dict.fromkeys(product(D6.faces, repeat=2), 1)


def is_fair(results, weights):
    counts, scale = Counter(results), len(results) / sum(weights.values())
    spread = sum((counts[key] - w * scale) ** 2 / (w * scale) for key, w in weights.items())
    return set(counts) == set(weights) and spread < UNFAIR[len(weights) - 1]


def one(seed, key):
    return throw(seed, key, D6, 1)[0]


def test_the_measure_of_fairness_catches_a_loaded_die():
    assert not is_fair([*D6.faces * 1000, *[6] * 200], Counter(D6.faces))


@pytest.mark.parametrize("die", [D6, Die("combat", (1, 1, 1, 2, 2, 3))])
def test_every_face_is_as_likely(die):
    results = [throw(7, f"elf/move/{n}", die, 1)[0] for n in range(SAMPLE)]
    assert is_fair(results, Counter(die.faces))


@pytest.mark.parametrize(
    "pair",
    [
        pytest.param(lambda n: tuple(throw(1, f"a/hit/{n}", D6, 2)), id="dice of one roll"),
        pytest.param(lambda n: (one(n, "a/hit/1"), one(n, "a/hit/2")), id="rolls in a row"),
        pytest.param(lambda n: (one(n, "a/hit/1"), one(n, "b/hit/1")), id="rollers"),
        pytest.param(lambda n: (one(2 * n, "a/hit/1"), one(2 * n + 1, "a/hit/1")), id="seeds"),
        pytest.param(lambda n: (one(n, "1"), Luck(n, 1).below(6) + 1), id="dice and luck"),
    ],
)
def test_one_result_tells_nothing_of_another(pair):
    assert is_fair([pair(n) for n in range(SAMPLE)], PAIRS)


def test_the_dice_of_a_seed_never_change():
    """A saved game goes on with the dice that it would have had."""
    assert throw(1, "elf/move/1", D6, 8) == [4, 2, 5, 2, 3, 4, 2, 1]
    luck = Luck(1, 2)
    assert [luck.below(100) for _ in range(4)] == [43, 43, 96, 49]


def test_adding_a_die_leaves_the_earlier_ones():
    most = throw(3, "orc/attack/1", D6, 12)
    assert all(throw(3, "orc/attack/1", D6, count) == most[:count] for count in range(12))


def test_a_key_counts_only_that_roller_and_purpose():
    elf, orc, rolled = SimpleNamespace(id="elf"), SimpleNamespace(id="orc"), {}
    rolls = [(elf, "move"), (orc, "move"), (elf, "attack"), (elf, "move")]
    keys = [next_key(rolled, *roll) for roll in rolls]
    assert keys == ["elf/move/1", "orc/move/1", "elf/attack/1", "elf/move/2"]


def test_luck_is_fair_from_draw_to_draw():
    luck = Luck(5, "hint")
    assert is_fair([(luck.below(6) + 1, luck.below(6) + 1) for _ in range(SAMPLE)], PAIRS)
