import sqlite3
from contextlib import closing

import pytest

from tests.server import quests
from tests.server.folder import id_of
from tests.server.players import add_quest, begin, start
from tests.server.quests import square
from undercroft.core.files.problems import BadInput
from undercroft.core.match.journal import Splice
from undercroft.server.data.store import Store


def file_of(house, game):
    return house.data / f"{game[1:]}.sqlite"


def test_a_sleeper_a_freed_prisoner_and_a_spent_trap_outlast_a_reload_and_a_restart(house):
    form = {"seat.barbarian": "", "seat.dwarf": "", "seat.wizard": "", "field.spells": "draft"}
    game = start(house.site, quests.GAOL, form)
    player = house.sit(game)
    player.do("elf", "Draft", group="water")
    (orc,) = [name for name, svg in player.board.items() if "token foe" in svg]
    (odo,) = [name for name, svg in player.board.items() if "Odo" in svg]
    player.do("elf", "Free", prisoner=odo)
    player.do("elf", "Cast", spell="sleep", target=orc)
    player.do("elf", "RollMove")
    player.do("elf", "Move", to=square(4, 2))
    player.do("elf", "EndTurn")
    player.do("elf", "RollMove")
    player.do("elf", "Move", to=square(4, 1))
    assert "asleep" in player.board[orc]
    assert "translate(180 60)" in player.board[odo]
    assert any("spear" in line for line in player.log)
    assert house.sit(game).screen == player.screen
    house.restart()
    assert house.sit(game).screen == player.screen


def win(house):
    """The keeper's quest, with a restart in the middle."""
    game = start(house.site, quests.KEEPER)
    house.sit(game).do("barbarian", "EndTurn")
    house.restart()
    player = house.sit(game)
    (keeper,) = [name for name, svg in player.board.items() if "Keeper" in svg]
    player.do("barbarian", "Attack", target=keeper, weapon="broadsword")
    player.do("barbarian", "Leave")
    return game, player.update["ending"]


def test_a_quest_won_after_a_restart_offers_the_next_and_the_library(house):
    other = add_quest(house.site, quests.CELLAR)
    _, ending = win(house)
    assert (ending["won"], ending["next"]["ref"]) == (True, "heroquest/drowned-bell")
    assert other in [quest["ref"] for quest in ending["others"]]
    assert "Finished games" in house.site.get("/").text


def test_the_party_takes_its_gold_to_the_shop_and_cannot_spend_it_twice(house):
    won = win(house)[0].split("/")[-1]
    game = begin(house.site, {"after": won, "quest": add_quest(house.site, quests.CELLAR)})
    first, second = house.sit(game), house.sit(game)
    assert first.update["prompt"]["covers_board"]
    assert "300 gold" in str(first.sheets)
    first.do("barbarian", "Buy", item="helmet")
    second.give("barbarian", "Buy", item="tool-kit")
    second.settle()
    assert second.refusal()["reason"]
    assert "Helmet" in str(first.sheets)
    assert first.screen == second.screen


def test_the_party_is_carried_through_a_form_that_changes_the_seats(house):
    won = win(house)[0].split("/")[-1]
    form = {"after": won, "quest": "heroquest/drowned-bell", "seat.elf": "", "seat.wizard": ""}
    sheets = house.sit(begin(house.site, form)).sheets
    assert {s["id"]: "300 gold" in str(s) for s in sheets} == {"barbarian": True, "dwarf": False}


def test_a_party_cannot_go_on_from_an_unfinished_quest(house):
    reply = house.site.post(
        "/games", data={"after": start(house.site, quests.KEEPER).split("/")[-1]}
    )
    assert (reply.status_code, "not over" in reply.text) == (400, True)


def test_a_removed_game_is_gone_and_its_table_is_told(house):
    game = start(house.site, quests.KEEPER)
    player = house.sit(game)
    assert game not in house.site.post(f"{game}/remove").text
    assert "removed" in player.receive()["reason"]
    assert house.site.get(game).status_code == 404
    house.site.post(f"/bin/game/{id_of(game)}/purge")
    assert not list(house.data.glob("games/*"))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("PRAGMA user_version = 99", "newer Undercroft"),
        ("DROP TABLE game", "damaged"),
        ("UPDATE game SET head = x'00'", "damaged"),
        ("UPDATE records SET record = x'00' WHERE list = 'snapshots'", "damaged"),
        ("UPDATE records SET record = x'00' WHERE list = 'log'", "damaged"),
    ],
)
def test_a_save_that_cannot_be_read_says_why(house, damage, cause):
    game = start(house.site, quests.KEEPER)
    with closing(sqlite3.connect(file_of(house, game))) as sql:
        sql.executescript(damage)
    message = house.connect(game).receive()
    assert (message["type"], cause in message["reason"]) == ("closed", True)


def test_one_ruined_file_costs_one_game(house):
    ruined, sound = start(house.site, quests.KEEPER), start(house.site, quests.CELLAR)
    file_of(house, ruined).write_bytes(b"not a database" * 100)
    page = house.site.get("/").text
    assert "A saved game cannot be opened" in page
    assert f'href="{sound}"' in page
    assert "damaged" in house.site.get(ruined).text


def test_a_commit_that_fails_part_way_leaves_nothing(house):
    store, game = Store(house.data), id_of(start(house.site, quests.KEEPER))
    with closing(store.open_game(game)) as save:
        save.commit(b"first", {"log": Splice(0, [b"a", b"b"])})
        with pytest.raises(BadInput):
            save.commit(b"second", {"log": Splice(1, [b"c"]), "marks": Splice(0, [None])})
    with closing(store.open_game(game)) as save:
        assert (save.head(), save.read("log", 0, 9)) == (b"first", [b"a", b"b"])


def test_two_programs_cannot_write_over_each_other(house):
    store, game = Store(house.data), id_of(start(house.site, quests.KEEPER))
    with closing(store.open_game(game)) as save:
        with closing(store.open_game(game)) as rival:
            rival.commit(b"theirs", {})
        with pytest.raises(BadInput, match="Another program"):
            save.commit(b"ours", {})
