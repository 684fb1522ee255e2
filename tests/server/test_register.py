"""Where a campaign's links lead, as its games come and go."""

import pytest

from undercroft.server.data.guests import Guest, GuestList


@pytest.fixture
def campaign(tmp_path):
    listed = {"first", "second", "other"}
    guest_list = GuestList(tmp_path, listed.__contains__)
    with guest_list.changing("first") as seating:
        seating.guests["anna"] = Guest("Anna")
    link = guest_list.make_links("first", renew=False).join
    guest_list.carry_on("first", "second")
    return guest_list, link, listed


def test_no_link_leads_to_a_deleted_game_and_its_guests_come_back_with_it(campaign):
    guest_list, link, listed = campaign

    def leads():
        return guest_list.linked(link), guest_list.game_of("anna")

    listed.remove("second")
    assert leads() == ("first", "first")
    listed.remove("first")
    assert leads() == ("", "")
    listed.add("second")
    assert leads() == ("second", "second")


def test_going_on_a_second_time_keeps_the_seats_taken_since(campaign):
    guest_list, _, _ = campaign
    with guest_list.changing("second") as seating:
        seating.holders["elf"] = "anna"
    guest_list.carry_on("first", "second")
    assert guest_list.seating("second").holders == {"elf": "anna"}


def test_the_links_of_a_campaign_that_has_branched_follow_the_host(campaign):
    guest_list, link, _ = campaign
    guest_list.carry_on("first", "other")
    for current, expected in [("", "other"), ("first", "other"), ("second", "second")]:
        guest_list.current = current
        assert guest_list.linked(link) == expected
