import os
from importlib import import_module

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def needs():
    """Import a module of an extra. Without it the test is skipped, but in CI it fails."""
    return import_module if os.environ.get("POLYWER_REQUIRE_EXTRAS") else pytest.importorskip
