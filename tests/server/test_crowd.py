"""A server with many tables open."""

from tests.server.players import begin
from undercroft.server.play import open_tables
from undercroft.server.play.workers import Workers

BATTLE = {"quest": "warcry/cinder-cross", "seat.blue": "person"}


def after_a_few_moves(house):
    player, prompts = house.sit(begin(house.site, BATTLE)), []
    for _ in range(6):
        player.press(player.ask("hint")["preview"]["buttons"][0])
        prompts.append(player.update["prompt"])
    return prompts, player.screen


def test_choices_drawn_by_a_worker_are_those_that_the_table_would_draw(house, monkeypatch):
    drawn, draw = [], Workers.draw

    async def counted(*arguments):
        drawn.append(await draw(*arguments))
        return drawn[-1]

    monkeypatch.setattr(Workers, "draw", counted)
    quiet = after_a_few_moves(house)
    assert not drawn
    monkeypatch.setattr(open_tables, "_CROWD", 0)
    assert after_a_few_moves(house) == quiet
    assert len(drawn) >= 4 and all(drawn)
