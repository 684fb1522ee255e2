import pytest

from tests.server.house import House

pytest.register_assert_rewrite(
    "tests.server.belongings", "tests.server.household", "tests.server.playing"
)


@pytest.fixture
def house(tmp_path):
    house = House(tmp_path)
    yield house
    house.stop()


@pytest.fixture
def shared(tmp_path):
    house = House(tmp_path, "table.test")
    yield house
    house.stop()
