import pytest

from undercroft.space.listing import Listing


def test_a_listing_reads_as_the_list_that_it_stands_for():
    listing = Listing(["end"])
    for name, squares in {"a": 1 << 3 | 1 << 400, "b": 0, "c": 1}.items():
        listing.spread(f"{name} to {{}}".format, squares)
    listed = ["end", "a to 3", "a to 400", "c to 0"]
    assert list(listing) == [listing[place] for place in range(len(listing))] == listed
    assert (listing[-1], listing[1:3]) == (listed[-1], listed[1:3])
    assert listing == listed and listing != listed[:-1]
    with pytest.raises(IndexError):
        listing[4]
