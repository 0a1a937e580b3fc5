"""The two files that Foundry's server fetches to install the module."""

import io
import json
import zipfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).with_name("module")


def manifest(folder_url: str) -> dict[str, Any]:
    """It has no `verified` version, since the module has not been run inside any."""
    return {
        "id": "fracas",
        "title": "Fracas",
        "description": "Has Fracas referee a combat: choices in chat, undo, corrections, and a log that verifies.",
        "version": version("fracas"),
        "compatibility": {"minimum": "13"},
        "esmodules": ["main.js"],
        "styles": ["fracas.css"],
        "manifest": f"{folder_url}/module.json",
        "download": f"{folder_url}/module.zip",
    }


def archive(folder_url: str, client: bytes) -> bytes:
    """The client goes inside, so that the module loads while Fracas is down."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as files:
        files.writestr("module.json", json.dumps(manifest(folder_url), indent=2))
        files.writestr("fracas.js", client)
        for file in sorted([*SOURCE.rglob("*.js"), *SOURCE.glob("*.css")]):
            files.write(file, file.relative_to(SOURCE))
    return buffer.getvalue()
