import pytest

WISH = {"game": "heroquest", "length": "short", "difficulty": "hard"}


def test_one_click_begins_a_new_quest_that_the_library_keeps(house):
    assert house.site.get("/").text.count(">Surprise me<") == 1
    table = house.site.post("/surprise", data=WISH)
    assert table.url.path.startswith("/games/")
    house.restart()
    page = house.site.get("/").text
    assert (page.count('href="/setup?quest=library/'), "Hard, short" in page) == (1, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"game": "warcry"}, "no generator"), ({"length": "epic"}, "epic"), ({"game": ""}, "game")],
)
def test_a_bad_wish_is_refused_and_nothing_is_kept(house, change, cause):
    reply = house.site.post("/surprise", data=WISH | change)
    assert (reply.status_code, cause in reply.text) == (400, True)
    assert "quest=library/" not in house.site.get("/").text
