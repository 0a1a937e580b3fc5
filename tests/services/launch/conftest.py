import os

import pytest


@pytest.fixture(autouse=True)
def no_settings_of_the_developer(monkeypatch):
    for name in [name for name in os.environ if name.startswith("FRACAS_")]:
        monkeypatch.delenv(name)
