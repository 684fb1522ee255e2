import json
import lzma

import pytest

from tests.server import quests
from tests.server.folder import opened, play_on
from tests.server.players import start
from tests.server.test_fixtures import FIXTURES
from undercroft.core.files.problems import BadInput
from undercroft.formats import opening, saved_game
from undercroft.server.data import transfer
from undercroft.server.data.store import Store

FILE = (FIXTURES / "heroquest.undercroft").read_bytes()
TEXT = lzma.decompress(FILE)
TITLE = TEXT.partition(b"\n")[0] + b"\n"


def packed(text):
    return lzma.compress(text, preset=0)


def without(kind):
    lines = TEXT.splitlines(keepends=True)
    lines.remove(next(line for line in lines if line.startswith(b'["%s"' % kind)))
    return packed(b"".join(lines))


def test_an_export_comes_back_record_for_record_and_only_once(house):
    game = start(house.site, quests.CROWD)
    with opened(house.data, game) as match:
        play_on(match, 5)
        match.undo()
    house.site.post(f"{game}/rename", data={"name": 'Grask\'s "end"'})
    reply = house.site.get(f"{game}/export")
    assert reply.headers["content-disposition"] == 'attachment; filename="grasks-end.undercroft"'
    assert house.site.post("/library", content=reply.content).json()["game"] == game[7:]

    house.site.post(f"{game}/remove")
    copy = house.site.post("/library", content=reply.content).json()["game"]
    assert house.site.get(f"/games/{copy}/export").content == reply.content
    with opened(house.data, copy) as again:
        assert (again.state, again.can_redo) == (match.state, True)
        again.redo()
    assert house.site.post("/library", content=reply.content).json()["game"] != copy


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FILE[:-40], "cut short"),
        (TEXT, "has been unpacked"),
        (FILE[:200] + bytes(50) + FILE[250:], "damaged"),
        (packed(b"Some other archive"), "not an exported game"),
        (packed(TEXT.replace(b'"version":1', b'"version":3', 1)), "format 3, from a newer"),
        (packed(TEXT.replace(b'"game":"heroquest"', b'"game":"chess"', 1)), "'chess'"),
        (packed(TEXT.replace(b'"game":"heroquest"', b'"game":"warcry"', 1)), "damaged"),
        (packed(TEXT.replace(b'"kind":"barbarian"', b'"kind":7')), "damaged"),
        (packed(TEXT.replace(b'"spells":["', b'"spells":["no-')), "cannot make sense"),
        (packed(TEXT.replace(b'["mark"', b'["DROP TABLE game"', 1)), "damaged"),
        (packed(TEXT.replace(b'["mark",{"step":', b'["mark",{"step":999', 1)), "out of order"),
        (without(b"snapshot"), "records of snapshots"),
        (without(b"entry"), "records of log"),
        (without(b"head"), "no head"),
        (packed(TITLE + bytes(saved_game.MAX_RECORD + 1)), "8 MB for one record"),
        (packed(TITLE + b"\n" * saved_game.MAX_RECORDS), "200,000 records"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_export_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        opening.open_bytes(data, "game")


def test_a_file_that_unpacks_past_the_limit_is_refused_and_leaves_nothing(house, monkeypatch):
    monkeypatch.setattr(saved_game, "MAX_UNPACKED", 1 << 20)
    reply = house.site.post("/library", content=packed(TITLE + (bytes(9999) + b"\n") * 200))
    assert (reply.status_code, "1 MB when unpacked" in reply.text) == (400, True)
    assert not Store(house.data).games()


def test_a_game_that_could_not_be_imported_is_not_exported(house, monkeypatch):
    game = house.site.post("/library", content=FILE).json()["game"]
    monkeypatch.setattr(transfer, "MAX_BYTES", 1000)
    with pytest.raises(BadInput, match="too large"):
        transfer.export(Store(house.data), game)
    monkeypatch.setattr(saved_game, "MAX_RECORDS", 5)
    with pytest.raises(BadInput, match="the limit is 5 records"):
        transfer.export(Store(house.data), game)


def test_an_imported_name_stays_text(house):
    title = json.loads(TITLE) | {"name": quests.MARKUP}
    data = packed(TEXT.replace(TITLE, json.dumps(title).encode() + b"\n"))
    game = house.site.post("/library", content=data).json()["game"]
    for page in (house.site.get(path).text for path in ("/", f"/games/{game}/replay")):
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page
