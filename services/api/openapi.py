"""The OpenAPI document. FastAPI describes paths and parameters, and each route's `Contract` the rest."""

from fastapi import FastAPI, Response
from fastapi.openapi.utils import get_openapi
from fastapi.routing import iter_route_contexts

from events.model import Json
from services.api.answers import PROBLEM_JSON, ProblemDocument
from services.api.calls import MAX_KEY
from services.api.routing import REPLAYED, Contract
from services.api.schemas import PREFIX, describe

NEEDS_TOKEN: Json = {"security": [{"token": []}]}

_ID = {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}}
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A repeat with the same key gets the first answer, and writes nothing.",
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_KEY},
}
_FROM_SAVED = {
    "title": "FromSaved",
    "description": "The saved sheet with the id `from`. Any other field takes the place of that sheet's.",
    "type": "object",
    "properties": {"from": {"type": "string"}, "count": {"type": "integer"}},
    "required": ["from"],
}
_REPLAYED = {REPLAYED: {"description": "`true` on the answer to a repeat.", "schema": {"type": "string"}}}


def document(app: FastAPI) -> Json:
    api = get_openapi(title=app.title, version=app.version, description=app.description, routes=app.routes)
    contracts: dict[str | None, Contract] = {
        route.name: contract
        for route in iter_route_contexts(app.routes)
        if (contract := getattr(route.endpoint, "contract", None))
    }
    kinds = [ProblemDocument, *(kind for each in contracts.values() for kind in (each.takes, each.gives))]
    kinds = [kind for kind in kinds if kind not in (None, Response)]
    roots, named = describe(kinds)
    schemas = dict(zip(map(id, kinds), roots, strict=True))
    _allow_saved_sheets(named)
    api["components"] = {"schemas": named, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}}
    for path, operations in api["paths"].items():
        for method, operation in operations.items():
            parameters = [each for each in operation.get("parameters", []) if each["name"] != _ID["name"]]
            operation["parameters"] = [_ID] * ("{id}" in path) + parameters + [_KEY] * (method == "post")
            operation["responses"].pop("422", None)
            if contract := contracts.get(operation["operationId"]):
                _add_contract(operation, contract, schemas, named)
            problem = {PROBLEM_JSON: {"schema": schemas[id(ProblemDocument)]}}
            operation["responses"]["default"] = {"description": "A problem", "content": problem}
    return api


def _allow_saved_sheets(named: dict[str, Json]) -> None:
    """No model has `from`, as it is filled in before a body is checked."""
    sheets, saved = named["AnySheet"]["anyOf"], {"$ref": PREFIX + "FromSaved"}
    for schema in named.values():
        fields = schema.get("properties", {})
        for place in (fields.get("combatant", {}), fields.get("combatants", {}).get("items", {})):
            if {"$ref": place.get("$ref")} in sheets:
                place["anyOf"] = [{"$ref": place.pop("$ref")}, saved]
    named["FromSaved"] = _FROM_SAVED


def _add_contract(operation: Json, contract: Contract, schemas: dict[int, Json], named: dict[str, Json]) -> None:
    success = operation["responses"][min(operation["responses"])]
    if contract.needs_token:
        operation |= NEEDS_TOKEN
    if takes := schemas.get(id(contract.takes)):
        model = named[takes["$ref"].removeprefix(PREFIX)]
        required = "required" in model or "anyOf" in model
        operation["requestBody"] = {"required": required, "content": {"application/json": {"schema": takes}}}
    if gives := schemas.get(id(contract.gives)):
        success["content"] = {"application/json": {"schema": gives}}
    if contract.repeatable:
        success["headers"] = _REPLAYED
