import inspect
import re

import pytest

from services.runtime.settings import CannotStart, Settings, load_settings
from tests.harness.programs import ROOT


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "eighty"),
        ("PORT", "65536"),
        ("RATE_LIMIT", "-1"),
        ("RATE_LIMIT", "nan"),
        ("LOG_FORMAT", "xml"),
        ("REDIS_CLUSTER", "perhaps"),
        ("REDIS_URL", "localhost:6379"),
        ("QUEUE_URL", "redis://:hunter2/x@localhost"),
        ("ADMIN_TOKEN", "hunter2"),
        ("TOKEN", "hunter2 hunter2 hunter2"),
        ("URL", "localhost:8420"),
        ("PUBLIC_URL", "192.168.1.20:8420"),
        ("PUBLIC_URL", "https://table.example/fracas"),
        ("CORS_ORIGINS", "https://table.example/game"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_without_its_secret(monkeypatch, name, value):
    monkeypatch.setenv(f"FRACAS_{name}", value)
    with pytest.raises(CannotStart, match=rf"^FRACAS_{name} is not valid: [^\n]+$") as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


def test_settings_are_read_as_people_type_them(monkeypatch):
    monkeypatch.setenv("FRACAS_CORS_ORIGINS", "https://Table.example/, http://localhost:30000,")
    monkeypatch.setenv("FRACAS_LOG_LEVEL", "DEBUG")
    monkeypatch.setenv("FRACAS_REDIS_URL", "")
    settings = load_settings()
    assert settings.cors_origins == ["https://table.example", "http://localhost:30000"]
    assert (settings.log_level, settings.redis_url) == ("debug", None)


def test_a_flag_overrides_its_variable_only_when_given(monkeypatch):
    monkeypatch.setenv("FRACAS_PORT", "9000")
    assert (load_settings(port=None).port, load_settings(port=0).port) == (9000, 0)


def test_the_manual_lists_every_setting_as_it_is():
    rows = re.findall(r"^\| `FRACAS_.*", (ROOT / "docs/running.md").read_text(), re.MULTILINE)
    assert rows == [_row(name, field) for name, field in Settings.model_fields.items()]


def _row(name, field):
    default = "" if field.default_factory or field.default in (None, []) else f"`{str(field.default).lower()}`"
    return f"| `FRACAS_{name.upper()}` | {default} | {' '.join(inspect.cleandoc(field.description).split())} |"
