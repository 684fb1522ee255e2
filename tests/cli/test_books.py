"""A folder or a zip of quests."""

from concurrent.futures import Future

import pytest

from tests.formats.hquestbuilder.building import entry, file
from tests.server.shelves import MILL, written, zipped
from undercroft.core.engine import processes
from undercroft.formats import heroscribe, opening
from undercroft.formats.book import ahead, reader


@pytest.mark.parametrize("source", ["Mill", "Mill.zip"])
def test_import_tells_each_quests_place(undercroft, folder, source):
    written(folder / "Mill", MILL | {"torn.xml": "<quest"})
    (folder / "Mill.zip").write_bytes(zipped(MILL | {"torn.xml": "<quest"}))
    ran = undercroft("import", source, "--json")
    rows = [(row["name"], row.get("place"), row.get("edition")) for row in ran.json]
    assert rows == [
        (None, None, None),
        ("Yard", 1, "EU"),
        ("Yard", 1, "US"),
        ("Race", 2, "US"),
        ("Loft", 3, "EU"),
        ("Loft", 3, "US"),
    ]
    assert ran.status == 1 and "torn.xml: error: line 1" in ran.err
    assert "a book of 3 quests, was in your library already" in undercroft("import", source).out
    assert len(undercroft("check", source, "--json").json["quests"]) == len(MILL)


def test_a_file_that_the_reader_fails_on_keeps_no_other_out(undercroft, folder, monkeypatch):
    read = heroscribe.read
    monkeypatch.setattr(heroscribe, "read", lambda t, n: {}[n] if "Race" in n else read(t, n))
    ran = undercroft("import", str(written(folder / "Mill", MILL)), "--json")
    assert [row["name"] for row in ran.json] == [None, "Yard", "Yard", "Loft", "Loft"]
    assert ran.status == 1 and "a fault in Undercroft" in ran.err


def test_other_processes_read_a_file_as_this_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr(ahead, "FILES_FOR_EACH", 1)
    monkeypatch.setattr(processes, "cores", lambda: 2)
    files = reader.files_at(written(tmp_path, MILL | {"torn.xml": "<quest"})).members
    monkeypatch.setattr(Future, "cancel", lambda _: False)  # so that each is waited for
    with ahead.reading(files) as taken:
        results = [[*taken(each)] for each in files]
    assert results == [*(opening.open_all(each.read(), each.path) for each in files[:-1]), []]


def test_a_file_of_several_comes_in_by_its_dates(undercroft, folder):
    last, first = (
        entry(title="End") | {"created": "2021-06"},
        entry(title="Start") | {"created": "2021-02"},
    )
    (folder / "two.hqb").write_bytes(file(last, first))
    rows = undercroft("import", "two.hqb", "--json").json
    assert [(row["name"], row["book"]) for row in rows] == [("Start", "two"), ("End", "two")]
