from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def samples():
    """Other people's real files, which are kept beside the checkout and never in it."""
    if not SAMPLES.is_dir():
        pytest.skip("there is no ../shared/samples")
    return SAMPLES
