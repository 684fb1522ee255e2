import pytest

from tests.conformance.cases import all_cases


@pytest.fixture(params=all_cases(), ids=str)
def case(request):
    return request.param
