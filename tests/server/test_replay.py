from tests.server import quests
from tests.server.delves import CRYPT
from tests.server.folder import opened, play_on, rest, slay_and_leave
from tests.server.house import House
from tests.server.players import add_quest, start
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.games.advanced.actions import Arm, Concede, EndPhase
from undercroft.server.data import scenario_library, starting
from undercroft.server.data.store import Store
from undercroft.server.play.telling import Teller

HIDDEN_ORC = quests.KEEPER.replace('kind = "orc",', 'kind = "orc", name = "Grask",')


def watch(site, game, query=""):
    """The lines, and every still."""
    replay_frames = site.get(f"{game}/replay/reel{query}").json()
    return replay_frames, [
        site.get(f"{game}/replay/stops/{n}{query}").json() for n in range(len(replay_frames))
    ]


def has(still, name):
    return any(name in piece["svg"] for piece in still["pieces"])


def test_a_replay_runs_from_the_start_to_the_verdict_with_secrets_only_on_request(house):
    game = start(house.site, HIDDEN_ORC)
    assert house.site.get(f"{game}/replay/stops/0?eyes=master").status_code == 400
    assert "Show secrets" not in house.site.get(f"{game}/replay").text
    slay_and_leave(house.data, game)
    replay_frames, stills = watch(house.site, game)
    slain = next(n for n, lines in enumerate(replay_frames) if "is slain" in str(lines))
    assert [has(still, "Keeper") for still in stills] == [
        n < slain for n in range(len(replay_frames))
    ]
    assert stills[-1]["title"] == "Victory"
    assert "Grask" not in str([replay_frames, stills])
    assert has(watch(house.site, game, "?eyes=master")[1][0], "Grask")
    assert house.site.get(f"{game}/replay/stops/{len(replay_frames)}").status_code == 404


def test_a_replay_follows_an_undo_and_ends_at_a_paused_action(house):
    game = start(house.site, quests.CROWD)
    with opened(house.data, game) as match:
        play_on(match, 1)
        last = len(watch(house.site, game)[0]) - 1
        match.undo()
        assert house.site.get(f"{game}/replay/stops/{last}").status_code == 404
        match.use_real_dice({"master": ["dice"]})
        while not match.wanted:
            play_on(match, 1)
            rest(match)
        words = [str(Teller(match.ruleset).tell(entry).line.text) for entry in match.log()]
    replay_frames, _ = watch(house.site, game)
    replayed = [line["line"]["text"] for lines in replay_frames for line in lines]
    assert list(filter(None, replayed)) == list(filter(None, words))


def until_a_counter_can_be_armed(match):
    rules = match.ruleset.game
    for _ in range(200):
        offered = rules.actions(rules.view(match.state, "master"), "master")
        if not match.wanted and (secret := [a for a in offered if isinstance(a, Arm)]):
            return secret[0]
        match.command(match.to_act[:1], EndPhase())
    raise AssertionError("no counter was drawn")


def test_a_masters_secret_action_changes_nothing_in_a_heros_replay(house):
    seats = {"seat.master": "person", **{f"seat.hero-{n}": "" for n in (2, 3, 4)}}
    game = start(house.site, CRYPT, seats)
    with opened(house.data, game) as match:
        secret = until_a_counter_can_be_armed(match)
        before, step = watch(house.site, game), match.step
        match.command(["master"], secret)
        assert match.step == step + 1
    assert watch(house.site, game) == before


def test_a_game_of_bots_is_stored_as_the_playtest_played_it(house):
    store = Store(house.data)
    quest = scenario_library.find(store, add_quest(house.site, quests.CROWD))
    setup = Setup({"barbarian": "standard", "master": "standard"})
    game = starting.play_out(store, quest, setup, 7)
    playtest = Simulation(quest.ruleset, quest.scenario, setup, 7)
    assert playtest.play()
    with opened(house.data, game) as match:
        assert match.state == playtest.state
    assert f'href="/games/{game}/replay" aria-label="Replay' in house.site.get("/").text


def test_a_guest_watches_his_own_game_and_never_with_the_masters_eyes(tmp_path):
    house = House(tmp_path, host="table.test")
    try:
        game, other = start(house.site, HIDDEN_ORC), start(house.site, quests.CROWD)
        site = house.guest(game, "Anna").site
        slay_and_leave(house.data, game)
        assert watch(site, game) == watch(house.site, game)
        assert "Show secrets" not in site.get(f"{game}/replay").text
        for path in (
            f"{game}/replay/stops/0?eyes=master",
            f"{game}/export",
            f"{other}/replay/reel",
        ):
            assert site.get(path).status_code in (400, 403)
    finally:
        house.stop()


def test_showing_and_hiding_secrets_keeps_the_place_though_secret_moves_shift_the_numbers(house):
    seats = {"seat.master": "person", **{f"seat.hero-{n}": "" for n in (2, 3, 4)}}
    game = start(house.site, CRYPT, seats)
    with opened(house.data, game) as match:
        match.command(["master"], until_a_counter_can_be_armed(match))
        for _ in range(3):
            match.command(match.to_act[:1], EndPhase())
        match.command(["master"], Concede())
    open_, secret = (watch(house.site, game, query)[0] for query in ("", "?eyes=master"))
    assert len(secret) == len(open_) + 1

    def leads_to(query):
        reply = house.site.get(f"{game}/replay?{query}", follow_redirects=False)
        return reply.headers["location"].removeprefix(f"{game}/replay")

    late = len(open_) - 2
    assert leads_to(f"eyes=master&from={late}") == f"?eyes=master#{late + 1}"
    assert leads_to(f"eyes=&from={late + 1}") == f"#{late}"
    assert leads_to("eyes=master&from=1") == "?eyes=master#1"
    assert leads_to("eyes=master&from=9999") == f"?eyes=master#{len(secret) - 1}"
