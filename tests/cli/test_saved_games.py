from tests.server.test_fixtures import CONTENTS, FIXTURES
from undercroft.server.data.store import Store

FILE = str(FIXTURES / "warcry.undercroft")


def test_check_says_what_an_exported_game_holds(undercroft):
    (game,) = undercroft("check", FILE, "--json").json["games"]
    held = CONTENTS["games"]["warcry"]
    assert (game["game"], game["stage"], game["over"]) == ("warcry", held["stage"], False)


def test_import_keeps_a_game_once_and_refuses_a_torn_one(undercroft, tmp_path):
    torn, data = tmp_path / "torn.undercroft", tmp_path / "data"
    torn.write_bytes((FIXTURES / "warcry.undercroft").read_bytes()[:-99])
    ran = undercroft("import", FILE, str(torn), FILE, "--data", str(data))
    assert (ran.status, ran.out.count("among your games")) == (1, 2)
    assert "torn.undercroft: error: saved game: it is cut short" in ran.err
    assert len(Store(data).games()) == 1
