import pytest

from integrations.discord import narrator, suggestions


@pytest.fixture(autouse=True)
def _no_clocks(monkeypatch):
    """Retries come soon, and a busy machine empties no autocomplete."""
    monkeypatch.setattr(narrator, "FIRST_WAIT", 0.05)
    monkeypatch.setattr(narrator, "LONGEST_WAIT", 0.2)
    monkeypatch.setattr(suggestions, "SECONDS", 60)
