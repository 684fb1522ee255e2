from tests.pseudo import Pseudo, accented
from undercroft.core.screen.message import say
from undercroft.server.data.store import MAX_NAME, marked_name


def test_a_mark_is_in_the_language_of_whoever_gives_the_name_and_always_fits():
    name = marked_name("1" * MAX_NAME, say("{name} (practice)"), Pseudo())
    assert name == "1" * (MAX_NAME - 11) + accented(" (practice)")
