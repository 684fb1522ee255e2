"""A game's rules page shows the quest's own tables, once they are no secret."""

from tests.conformance import rows
from tests.server.delves import CRYPT, PAIR
from tests.server.folder import opened, play_on
from tests.server.players import start
from undercroft.core.match.real_dice import DiceWanted

MARKED_UP = CRYPT.replace("Dozy Guard", "<b>Dozy</b> Guard").replace("Short Crypt", "<i>Crypt</i>")


def play_until(house, game, is_done):
    with opened(house.data, game) as match:
        while not is_done(match):
            play_on(match, 1)


def has_rolled(table):
    return lambda match: any(getattr(entry.event, "table", "") == table for entry in match.log())


def test_a_table_is_shown_to_all_once_it_is_rolled_on_and_its_words_stay_text(shared):
    game = start(shared.site, MARKED_UP, PAIR)
    guest = shared.guest(game, "Anna").site
    assert guest.get(f"{game}/rules").text == shared.site.get("/rules/advanced").text
    play_until(shared, game, has_rolled("quest-room"))
    page = guest.get(f"{game}/rules").text
    assert page == shared.site.get(f"{game}/rules").text
    assert rows.advanced_row(page, "AHQ-MON-15", "quest-room", 7) == "A <b>Dozy</b> Guard."
    assert "<b>Dozy" not in page and "<i>Crypt" not in page
    assert "<table" not in rows.anchored(page, "AHQ-SPOT-1")  # no chest has been opened yet
    assert shared.stranger().site.get(f"{game}/rules").status_code == 403


def test_a_call_for_real_dice_links_to_the_table_that_will_be_used(house):
    game = start(house.site, CRYPT, PAIR)
    with opened(house.data, game) as match:
        match.use_real_dice({"master": ["tables"]})
    play_until(
        house, game, lambda m: isinstance(m.wanted, DiceWanted) and m.wanted.purpose == "room-type"
    )
    page = house.site.get(f"{game}/rules").text
    assert rows.advanced_row(page, "AHQ-GEN-7", "room-type", 1) == "Quest room."
