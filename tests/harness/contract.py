"""Holds each answer that a test gets to the service's own OpenAPI document."""

import re
from functools import cached_property

import httpx
import jsonschema_rs


class Contract:
    """An httpx response hook. It is stricter than a client would be: a field that is not documented fails too."""

    def __init__(self, url):
        self._url, self._validators = url, {}

    @cached_property
    def document(self):
        return _closed(httpx.get(f"{self._url}/openapi.json", trust_env=False, timeout=60).json())

    def __call__(self, response):
        request, media = response.request, response.headers.get("content-type", "").partition(";")[0]
        if not (operation := self._operation(request.method.lower(), request.url.path)):
            return
        if response.status_code == 200 and "dry_run" in request.url.params:  # It is described only in words.
            return
        where = f"{request.method} {request.url.path} answered {response.status_code}"
        documented = operation["responses"].get("default" if response.is_error else str(response.status_code))
        assert documented or not response.is_success, f"{where}, which the OpenAPI document does not list"
        if documented and media:
            assert media in documented.get("content", {}), f"{where} in {media}, which is not documented"
            if media.endswith("json"):
                response.read()
                faults = self.faults(documented["content"][media]["schema"], response.json())
                assert not faults, f"{where}, and disagrees with the OpenAPI document: {faults[:3]}"

    def faults(self, schema, value):
        if id(schema) not in self._validators:
            whole = schema | {"components": self.document["components"]}
            self._validators[id(schema)] = jsonschema_rs.Draft202012Validator(whole)
        validator = self._validators[id(schema)]
        return [] if validator.is_valid(value) else list(_explained(validator.iter_errors(value)))

    def _operation(self, method, path):
        for template, operations in self.document["paths"].items():
            if method in operations and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path):
                return operations[method]
        return None


def _closed(schema):
    if isinstance(schema, list):
        return [_closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    closing = {"additionalProperties": False} if schema.get("type") == "object" and "properties" in schema else {}
    return closing | {key: _closed(part) for key, part in schema.items()}


def _explained(errors):
    """Of a union, only the members whose `type` or `system` fits are worth hearing about."""
    for error in errors:
        branches = getattr(error.kind, "context", [])
        if near := [branch for branch in branches if not any(each.schema_path[-1] == "const" for each in branch)]:
            for branch in near:
                yield from _explained(branch)
        else:
            yield f"{'.'.join(map(str, error.instance_path))}: {error.message[:200]}"
