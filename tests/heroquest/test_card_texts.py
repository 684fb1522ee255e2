"""An entry with no text of its own describes itself."""

import pytest

from tests.heroquest.position import BASE
from undercroft.core.content.pack import Source
from undercroft.core.screen.message import Term
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest import nouns
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.scene import log, sheets
from undercroft.games.heroquest.state import Who

PACK = """
kind = "pack"
format = 1
game = "heroquest"
id = "p"
name = "Salt"

[statuses.pickled]
name = "Pickled"
until = "broken"
abilities.sting = { when = "turn-start", effects = [{ do = "damage", amount = 1 }] }

[items.jar]
name = "Jar"
consumed = true
only_for = "mage"
[items.jar.abilities.throw]
target = { side = "foe", within = "sight" }
effects = [{ do = "status", id = "pickled" }]

[monsters.louse]
name = "Salt Louse"
plural = "Salt Lice"
[monsters.louse.abilities.spines]
when = "attacked"
effects = [{ do = "if", if = [{ roll = 6, above = 4 }], then = [{ do = "damage", amount = 1 }] }]

[hirelings.panner]
name = "Panner"
move = 1
"""
SALT = Catalogue.of([Source((("p.toml", PACK),))])
ELF = Who("elf", "elf", "Elf", False, True)


def test_an_item_tells_of_its_status_its_end_and_its_users():
    assert str(sheets.item_text(SALT, SALT.items["p:jar"])) == (
        "As an action: Target: a foe in sight. The target is Pickled, until it breaks free. "
        "It is then used up. "
        "Pickled: When the bearer starts a turn: The bearer loses 1 Body. Only for the Wizard."
    )


def test_one_who_strikes_back_strikes_the_attacker():
    assert str(SALT.text(SALT.monsters["p:louse"])).endswith("The attacker loses 1 Body.")


def test_a_hireling_tells_of_his_move_and_his_term():
    text = str(sheets.hireling_text(SALT, SALT.hirelings["p:panner"]))
    assert text.endswith("Rolls 1 die to move. Stays on, and asks no wage.")


def test_monsters_are_revealed_by_their_own_plural():
    lice = tuple(Who(f"m{n}", "p:louse", "Salt Louse", False, False) for n in range(2))
    assert str(nouns.company(SALT, lice)) == "two Salt Lice"


def test_only_rust_rusts():
    line = log.line(BASE, ev.Rusted(ELF, ItemRef("helmet"), otherwise=True))
    assert str(line.text) == "The Elf's Helmet is destroyed."


@pytest.mark.parametrize(
    "words", ["a Unicorn Horn", "a Ewe", "an Unnamed Thing", "an Uninvited Guest", "an Hourglass"]
)
def test_the_article_goes_by_the_sound(words):
    assert str(Term(words.partition(" ")[2], "a")) == words
