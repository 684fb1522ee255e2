import re
from pathlib import Path

import undercroft

SOURCE = Path(undercroft.__file__).parent


def ids(pattern, files):
    return {
        id_ for file in SOURCE.rglob(files) for id_ in re.findall(pattern, file.read_text("utf-8"))
    }


def test_no_picture_has_the_id_of_a_part_of_a_page_which_would_be_drawn_in_its_place():
    pictures = ids(r'<symbol id="([\w-]+)"', "*.svg")
    assert pictures
    assert pictures & ids(r'(?<![-\w])id="([\w-]+)"', "*.html") == set()
