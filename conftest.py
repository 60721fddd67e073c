"""Settings shared by the tests, the examples in the docs and the notebooks."""

import os
import secrets

import pytest
from hypothesis import HealthCheck, settings

# Parallel test runs would fight over the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _the_shelf_is_never_the_users(monkeypatch, tmp_path_factory):
    shelf = tmp_path_factory.getbasetemp() / f"shelf-{secrets.token_hex(8)}"
    monkeypatch.setenv("AEE_SHELF", str(shelf))


@pytest.fixture(autouse=True)
def _examples_run_in_an_empty_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
