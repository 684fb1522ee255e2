from undercroft.core.screen.english import definite


def test_a_name_takes_the_article_unless_it_has_its_own():
    assert definite("Lost Relic") == "the Lost Relic"
    assert definite("Theurgist Staff") == "the Theurgist Staff"
    for name in ("The Black Book", "a rusty key", "Borin's Armor", "Thieves\u2019 Seal"):
        assert definite(name) == name
