"""The OpenAPI document. Routes read their own bodies, so each declares what it takes and gives with `documented`."""

import re
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from events.model import Json, Model
from services.api import shapes
from services.api.answers import PROBLEM_JSON
from services.api.calls import MAX_KEY

_SCHEMAS = "#/components/schemas/{model}"
_wanted: list[tuple[Any, JsonSchemaMode]] = [(shapes.Problem, "serialization")]

_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A repeat with the same key gets the first answer, and writes nothing.",
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_KEY},
}


def documented(status: int = 200, *, takes: Any = None, gives: Any = None, **extra: Any) -> dict[str, Any]:
    """Arguments for a route's decorator. `extra` is merged into the operation, for bodies that are not JSON."""
    operation: Json = dict(extra)
    if takes:
        operation["requestBody"] = _merged({"content": _content(takes, "validation")}, extra.get("requestBody", {}))
    if gives:
        success = {str(status): {"content": _content(gives, "serialization")}}
        operation["responses"] = _merged(success, extra.get("responses", {}))
    return {"status_code": status, "openapi_extra": operation}


def document(app: FastAPI) -> Json:
    api = get_openapi(title=app.title, version=app.version, description=app.description, routes=app.routes)
    inputs = [(number, mode, TypeAdapter(kind)) for number, (kind, mode) in enumerate(_wanted)]
    schemas, shared = TypeAdapter.json_schemas(inputs, ref_template=_SCHEMAS, schema_generator=_Generator)
    by_number = {number: schema for (number, _), schema in schemas.items()}
    own = api.get("components", {}).get("schemas", {})
    api["components"] = {
        "schemas": {name: schema for name, schema in own.items() if "ValidationError" not in name} | shared["$defs"],
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    }
    for path, operations in api["paths"].items():
        for method, operation in operations.items():
            _complete(path, method, operation, by_number)
    return api


def _complete(path: str, method: str, operation: Json, schemas: dict[int, Json]) -> None:
    responses = operation["responses"]
    responses.pop("422", None)
    responses["default"] = {"description": "A problem", "content": {PROBLEM_JSON: {"schema": schemas[0]}}}
    for body in (operation.get("requestBody", {}), *responses.values()):
        for media in body.get("content", {}).values():
            if "x-shape" in media:
                media["schema"] = schemas[media.pop("x-shape")]
    parameters = operation.setdefault("parameters", [])
    if "{id}" in path:
        parameters.insert(0, {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}})
    if method == "post":
        parameters.append(_KEY)
    if path.startswith("/v1"):
        operation["security"] = [{"token": []}]


def _content(kind: Any, mode: JsonSchemaMode) -> Json:
    _wanted.append((kind, mode))
    return {"application/json": {"x-shape": len(_wanted) - 1}}


def _merged(base: Json, more: Json) -> Json:
    both = {key: _merged(base[key], more[key]) for key in base.keys() & more.keys() if isinstance(base[key], dict)}
    return base | more | both


class _Generator(GenerateJsonSchema):
    def normalize_name(self, name: str) -> str:
        """Where two systems use one name, such as `Attack`, each gets its system in front."""
        words = re.findall(r"[A-Za-z0-9]+", re.sub(r"\b(events|rules|services|projections|api)\.", "", name))
        words = [word for word in words if word not in ("actions", "events", "sheet", "sheets", "state")]
        return "".join(word[0].upper() + word[1:] for word in words)

    def model_schema(self, schema: Any) -> Json:
        """An answer may gain fields in a later release, and a player's may lack any that the filter withholds."""
        described = super().model_schema(schema)
        if self.mode == "serialization" and issubclass(schema["cls"], Model):
            described.pop("additionalProperties", None)
            described["required"] = [name for name in ("type", "system") if name in described["properties"]]
        return described
