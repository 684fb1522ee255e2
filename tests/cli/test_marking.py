def test_check_marks_a_problem_on_the_map(undercroft, folder):
    quest = (folder / "cellar.toml").read_text().replace("b = [5, 2]", "b = [3, 2]")
    (folder / "wrong.toml").write_text(quest)
    lines = undercroft("check", "wrong.toml").out.splitlines()
    row = lines[lines.index("") + 3]
    assert [x for x, face in enumerate(row[1::2]) if face == "A"] == [3, 4]
    assert lines[-3].startswith(" A  the door is in no wall")
    assert lines[-2].startswith(" B  the goblin at [7, 2] cannot be reached")


def test_a_sound_quests_map_is_not_given_away(undercroft):
    assert "|" not in undercroft("check", "cellar.toml").out
