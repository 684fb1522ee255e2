"""Where a campaign's links lead, as its games come and go."""

import pytest

from undercroft.server.data.register import Guest, Register


@pytest.fixture
def campaign(tmp_path):
    listed = {"first", "second", "other"}
    register = Register(tmp_path, listed.__contains__)
    with register.changing("first") as seating:
        seating.guests["anna"] = Guest("Anna")
    link = register.make_links("first", renew=False).join
    register.carry_on("first", "second")
    return register, link, listed


def test_no_link_leads_to_a_deleted_game_and_its_guests_come_back_with_it(campaign):
    register, link, listed = campaign

    def leads():
        return register.linked(link), register.game_of("anna")

    listed.remove("second")
    assert leads() == ("first", "first")
    listed.remove("first")
    assert leads() == ("", "")
    listed.add("second")
    assert leads() == ("second", "second")


def test_going_on_a_second_time_keeps_the_seats_taken_since(campaign):
    register, _, _ = campaign
    with register.changing("second") as seating:
        seating.holders["elf"] = "anna"
    register.carry_on("first", "second")
    assert register.seating("second").holders == {"elf": "anna"}


def test_the_links_of_a_campaign_that_has_branched_follow_the_host(campaign):
    register, link, _ = campaign
    register.carry_on("first", "other")
    for current, expected in [("", "other"), ("first", "other"), ("second", "second")]:
        register.current = current
        assert register.linked(link) == expected
