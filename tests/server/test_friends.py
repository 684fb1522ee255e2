"""Several devices at one table."""

import asyncio

import pytest

from tests.server import quests
from tests.server.players import ALONE, begin, start
from tests.server.quests import square
from undercroft import games
from undercroft.core.engine.game import Setup
from undercroft.core.match.journal import MemoryJournal
from undercroft.core.match.match import Match
from undercroft.server.play import table_runner
from undercroft.server.play.workers import Workers

PAIR = {"seat.elf": "", "seat.wizard": ""}
END_TURN = {"seats": ["barbarian"], "order": {"type": "EndTurn"}}


def company(house, game, *names):
    return house.sit(game), *(house.guest(game, name).sit(game) for name in names)


def test_a_guest_plays_his_own_seat_and_no_other(shared):
    host, anna, ben = company(shared, start(shared.site, quests.CROWD, PAIR), "Anna", "Ben")
    assert "no seat" in ben.attempt("give", **END_TURN)
    anna.take("barbarian")
    ben.take("dwarf")
    assert ben.update["waiting"] == "Waiting for Anna (Barbarian)"
    for other in (ben, host):
        assert "not yours" in other.attempt("give", **END_TURN)
    refusals = [
        ben.attempt("give", **{**END_TURN, "seats": ["dwarf", "barbarian"]}),
        ben.attempt("give", seats=["dwarf"], order={"type": "RollMove"}),
        ben.attempt("answer", answer="yes"),
        ben.attempt("roll", faces=[1]),
        ben.attempt("hand", seat="barbarian", to=ben.company["you"]),
        ben.attempt("hand", seat="barbarian", level="standard"),
        ben.attempt("hand", seat="dwarf", to=anna.company["you"]),
        ben.attempt("hand", seat="master", to=ben.company["you"]),
        ben.attempt("hand", seat="master", level="random"),
        ben.attempt("usedice", kinds={"barbarian": ["dice"]}),
        ben.attempt("consent", granted=True),
        ben.attempt("sethabit", kind="defend", habit="never"),
        ben.attempt("useminiatures", on=True),
        ben.attempt("dismiss", person=anna.company["you"]),
        ben.attempt("correct", correction={"type": "EndGame", "winner": "heroes"}),
    ]
    assert all(refusals), refusals
    assert not any("referee failed" in each or "malformed" in each for each in refusals)
    assert "Only the host" in ben.until("invitation", "invite")["refusal"]["reason"]
    assert "Only the host" in ben.until("corrections", "inspect")["refusal"]["reason"]
    anna.deed("give", **END_TURN)
    assert not ben.catch_up().update["waiting"]


def test_a_television_changes_nothing_even_if_it_is_the_hosts(house):
    game = start(house.site, quests.KEEPER)
    television = house.sit(game, watch=True)
    assert television.attempt("give", **END_TURN)
    assert television.attempt("hand", seat="barbarian", level="standard")
    assert television.until("update", "pause", paused=True)["type"] == "denied"
    assert not television.update["prompt"]["buttons"]


def test_the_masters_map_goes_when_his_seat_does_or_he_covers_it(shared):
    game = start(shared.site, quests.behind_the_door())
    host, device = shared.sit(game), shared.guest(game, "Anna")
    anna = device.sit(game)

    def sees(player):
        return "Grask" in "".join(player.catch_up().board.values())

    host.deed("hand", seat="master", to=anna.company["you"])
    assert (sees(anna), sees(host)) == (True, False)
    assert "another side" in anna.attempt("hand", seat="barbarian", to=anna.company["you"])
    anna.send("cover")
    assert (sees(anna), anna.update["pass_to"]) == (False, "Dark Master")
    assert "Grask" not in "".join(device.sit(game).received)
    anna.send("uncover")
    assert sees(anna)
    host.deed("hand", seat="barbarian", level="random")
    anna.deed("hand", seat="master")
    assert (sees(anna), sees(host), host.update["pass_to"]) == (False, False, "Dark Master")


def test_a_dismissed_guest_is_shut_out_and_his_seat_is_free(shared):
    game = start(shared.site, quests.KEEPER)
    host, device = shared.sit(game), shared.guest(game, "Anna")
    anna = device.sit(game).take("barbarian")
    host.deed("dismiss", person=anna.company["you"])
    assert "taken you off" in anna.receive()["reason"]
    assert device.site.get(game).status_code == 403
    host.deed("give", **END_TURN)


def test_a_deed_sent_again_counts_once_even_after_a_restart_and_seats_are_kept(shared):
    game = start(shared.site, quests.CELLAR)
    device = shared.guest(game, "Anna")
    anna = device.sit(game).take("barbarian")
    first = {"id": "first", "revision": anna.update["revision"], **END_TURN}
    anna.deed("give", **first)
    anna.deed("give", **first)
    unsent = {"id": "second", "revision": anna.update["revision"], **END_TURN}
    shared.restart()
    anna = device.sit(game)
    for deed in (first, unsent, unsent):
        anna.deed("give", **deed)
    assert [line for line in anna.log if line.startswith("Round")][-1] == "Round 3"
    assert "moved on" in anna.attempt("give", **{**first, "id": "third"})


def test_of_two_guests_who_reach_for_one_seat_one_is_told_who_has_it(shared):
    _, *guests = company(shared, start(shared.site, quests.KEEPER), "Anna", "Ben")
    for guest in guests:
        guest.send("hand", id="mine", seat="barbarian", to=guest.company["you"])
    replies = [guest.until("done", "ping") for guest in guests]
    (refused,) = [reply for reply in replies if reply["type"] == "denied"]
    assert (refused["id"], "has that seat" in refused["refusal"]["reason"]) == ("mine", True)


def test_friends_undo_their_own_moves_freely_and_the_dice_fall_the_same(shared):
    host, anna = company(shared, start(shared.site, quests.CROWD, PAIR), "Anna")
    anna.take("dwarf")
    roll = {"seats": ["barbarian"], "order": {"type": "RollMove"}}
    host.deed("give", **roll)
    rolled = host.log[-1]
    host.deed("rewind", step="undo")
    news = f"The host (Barbarian) has undone the move: “{rolled}”"
    assert anna.catch_up().update["news"] == news
    assert (rolled in host.log, host.update["steps"]) == (False, ["redo"])
    host.deed("rewind", step="redo")
    assert host.log[-1] == rolled
    host.deed("rewind", step="undo")
    host.deed("give", **roll)
    assert (host.log[-1], anna.catch_up().log) == (rolled, host.log)


@pytest.mark.parametrize("quest", ["heroquest/drowned-bell", "advanced/gnawed-vault"])
def test_a_guest_may_give_up_only_if_nobody_else_plays_on_his_side(shared, quest):
    host, anna = company(shared, begin(shared.site, {"quest": quest}), "Anna")
    own, *others = [each["seat"] for each in host.company["places"] if not each["keeps_secrets"]]
    give_up = anna.take(own).update["menu"][0]
    assert "ask the host" in give_up["refusal"]["reason"]
    assert "ask the host" in anna.attempt("give", **give_up["command"])
    assert not host.catch_up().update["menu"][0]["refusal"]
    anna.take(*others).deed("give", **give_up["command"])
    assert anna.update["ending"]


def test_an_opponent_must_agree_to_go_back_past_a_roll(shared):
    game = start(shared.site, quests.CROWD, {**ALONE, "seat.master": "person"})
    master, anna = company(shared, game, "Anna")
    anna.take("barbarian").deed("give", seats=["barbarian"], order={"type": "RollMove"})
    rolled = anna.log[-1]
    anna.deed("rewind", step="undo")
    assert master.catch_up().company["request"]["may_grant"]
    assert anna.attempt("consent", granted=True)
    master.deed("consent", granted=False)
    assert "does not agree" in anna.until("denied", "ping")["refusal"]["reason"]
    assert (anna.catch_up().company["request"], anna.log[-1]) == (None, rolled)
    anna.deed("rewind", step="undo")
    master.deed("consent", granted=True)
    assert rolled not in anna.catch_up().log


def test_on_a_shared_screen_consent_is_asked_there(house):
    player = house.sit(begin(house.site, {"quest": "warcry/cinder-cross", "seat.blue": "person"}))
    before = player.log[:]
    player.deed("give", seats=["blue"], order={"type": "Concede"})
    player.deed("rewind", step="undo")
    assert (player.company["request"], player.log) == (None, before)
    side = player.until("corrections", "inspect")["choices"]["endings"][0]["key"]
    player.deed("correct", correction={"type": "EndGame", "winner": side})
    player.deed("rewind", step="undo")
    assert player.company["request"]["may_grant"]
    player.deed("consent", granted=True)
    assert player.update["ending"] is None


def test_a_monsters_real_dice_are_asked_again_after_a_reload_and_go_with_an_undo(house):
    game = start(house.site, quests.CROWD)
    player = house.sit(game)
    player.deed("usedice", kinds={"master": ["dice"], "barbarian": ["dice"]})
    player.deed("give", **END_TURN)
    attack = player.update["call"]
    skull = next(face["value"] for face in attack["faces"] if "skull" in face["label"].lower())
    assert player.attempt("roll", faces=[skull] * (attack["count"] + 1))
    player.deed("roll", faces=[skull] * attack["count"])
    defence = player.update["call"]
    assert defence != attack
    house.restart()
    player = house.sit(game)
    assert player.update["call"] == defence
    player.deed("correct", correction={"type": "GiveGold", "figure": "barbarian", "gold": 5})
    assert "correction waits" in player.update["queued"][0]
    player.deed("rewind", step="retype")
    assert player.update["call"] == attack
    player.deed("rewind", step="undo")
    assert (player.update["call"], player.update["queued"]) == (None, [])
    assert player.log[-1] == "Correction: the host gives the Barbarian 5 gold."


def test_a_correction_is_logged_and_the_real_board_is_told(house):
    game = start(house.site, quests.CROWD)
    player, television = house.sit(game), house.sit(game, watch=True)
    player.deed("useminiatures", on=True)
    assert player.update["frames"][-1]["errand"]["kind"] == "board"
    player.deed("correct", correction={"type": "MoveFigure", "figure": "barbarian", "at": [1, 1]})
    assert player.log[-1].startswith("Correction: the host moves")
    (errand,) = [frame["errand"] for frame in player.update["frames"] if frame["errand"]]
    player.send("tick", key=errand["key"])
    assert television.until("ticked", "ping")["key"] == errand["key"]
    player.do("barbarian", "RollMove")
    player.do("barbarian", "Move", to=square(1, 2))


def test_a_screen_that_shows_nothing_holds_nobody_up(house):
    game = start(house.site, quests.CROWD)
    idle, player = house.connect(game), house.sit(game)
    for _ in range(2):
        player.deed("give", **END_TURN)
    assert idle.catch_up().log == player.log


def test_while_a_bot_thinks_its_table_answers_and_a_stale_decision_is_dropped(house, monkeypatch):
    asked = []

    async def decide(self, ruleset, thought):
        asked.append((asyncio.get_running_loop(), asyncio.Event()))
        await asked[-1][1].wait()
        return thought.decide(games.ruleset(ruleset))

    monkeypatch.setattr(table_runner, "SLOW_LEVELS", ["standard"])
    monkeypatch.setattr(Workers, "decide", decide)
    player = house.sit(start(house.site, quests.CROWD))
    before = player.log[:]
    assert player.until("update", "give", revision=0, **END_TURN)["busy"]
    player.deed("rewind", step="undo")
    ((loop, event),) = asked
    loop.call_soon_threadsafe(event.set)
    assert player.catch_up().catch_up().log == before


def test_a_worker_process_decides_as_the_table_would():
    ruleset = games.ruleset("heroquest")
    setup = Setup({"barbarian": "standard", "master": "standard"})
    match = Match.start(ruleset, ruleset.scenarios.read(quests.CROWD), setup, 1, MemoryJournal())
    workers, thought = Workers(), match.thought()
    decision = asyncio.run(workers.decide("heroquest", thought))
    workers.close()
    assert decision == thought.decide(ruleset)


def test_a_seat_is_offered_only_the_real_dice_that_it_could_roll(house):
    player = house.sit(begin(house.site, {"quest": "advanced/gnawed-vault"}))

    def offered():
        return {place["seat"]: list(place["roll_kinds"]) for place in player.company["places"]}

    assert (offered()["hero-1"], offered()["master"]) == (["dice"], ["dice", "tables"])
    player.deed("hand", seat="master", to="host")
    player.catch_up()
    assert offered()["master"] == ["dice", "tables", "secret"]


def test_the_corrections_say_which_of_several_goblins_is_which(house):
    player = house.sit(start(house.site, quests.CROWD))
    player.deed("correct", correction={"type": "AddFigure", "kind": "goblin", "at": [4.5, 1.5]})
    figures = player.until("corrections", "inspect")["choices"]["figures"]
    assert [(each["name"], each["where"]) for each in figures if each["where"]] == [
        ("Goblin", "furthest west"),
        ("Goblin", "1 north of Barbarian"),
        ("Goblin", "furthest east"),
    ]


def test_a_seat_goes_by_its_heros_name_and_tells_whom_play_waits_for(shared):
    game = start(shared.site, quests.KEEPER, {"seat.elf": "", "seat.wizard": ""})
    host, anna = shared.sit(game), shared.guest(game, "Anna").sit(game).take("dwarf")
    assert anna.place("dwarf")["about"] == "Health 7 · Attack 2 · Defend 2"
    assert (anna.update["awaited"], host.catch_up().update["awaited"]) == (["barbarian"], [])
    host.deed("usedice", kinds={"barbarian": ["dice"]})
    host.deed("give", seats=["barbarian"], order={"type": "RollMove"})
    assert (host.update["asked"], anna.catch_up().update["asked"]) == ("barbarian", "")
    host.deed("roll", faces=None)
    host.deed("correct", correction={"type": "SetHealth", "figure": "dwarf", "health": 0})
    assert (anna.catch_up().place("dwarf")["is_down"], anna.place("dwarf")["about"]) == (
        True,
        "Dead",
    )
