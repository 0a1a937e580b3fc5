import json
import logging

from services.runtime.logs import formatter


def record(message, **fields):
    return logging.makeLogRecord({"name": "fracas", "levelname": "INFO", "msg": message, "created": 0} | fields)


def test_json_is_one_object_a_line_with_its_fields_and_traceback():
    line = formatter("api", "json").format(
        record("Parked", seq=3, level="mine", exc_info=(KeyError, KeyError("ogre"), None))
    )
    assert "\n" not in line
    assert json.loads(line) == {
        "time": "1970-01-01T00:00:00.000Z",
        "level": "info",
        "process": "api",
        "logger": "fracas",
        "message": "Parked",
        "exception": "KeyError: 'ogre'",
        "seq": 3,
    }


def test_text_shows_fields_as_pairs():
    line = formatter("worker", "text").format(record("Parked", seq=3, fight="The ambush"))
    assert line == '1970-01-01T00:00:00.000Z INFO    worker: Parked seq=3 fight="The ambush"'


def test_a_users_text_can_neither_forge_an_entry_nor_drive_the_terminal():
    line = formatter("api", "text").format(record("Kara\nERROR forged\x1b[2J", fight="a\nb"))
    assert line.endswith("api: Kara\n    ERROR forged\\x1b[2J fight=a\\nb")


def test_an_error_is_shown_by_its_message_and_a_traceback_is_indented():
    entry = record("Failed", error=OSError("no route"), exc_info=(KeyError, KeyError("ogre"), None))
    assert formatter("api", "text").format(entry).endswith("Failed error=\"no route\"\n    KeyError: 'ogre'")
    assert json.loads(formatter("api", "json").format(entry))["error"] == "no route"
