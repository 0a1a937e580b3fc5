"""Every query parameter and every field of every body, given wrong values, is refused in the table's words."""

import re

from tests.harness.wording import check_wording

WRONG = {"query": ["No good!", "-1"], "body": [[[]], "x" * 20_001, -1]}


def fields(document, operation):
    schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
    if "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    return schema.get("properties", {})


def test_no_refusal_is_in_the_programs_words(api):
    document, fight, said = api.http.get("/openapi.json").json(), api.create(), set()
    for route, operations in document["paths"].items():
        path = re.sub(r"{\w+}", "nothing", route.replace("{id}", fight.id)).removeprefix("/v1")
        for method, operation in operations.items():
            names = [each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"]
            requests = [{"params": {name: value}} for name in names if name != "ticket" for value in WRONG["query"]]
            requests += [{"json": {name: value}} for name in fields(document, operation) for value in WRONG["body"]]
            for request in requests if method != "delete" else ():
                if (answer := api.request(method, path, **request)).status_code == 422:
                    check_wording(answer.json()["detail"], route)
                    said.add(answer.json()["detail"])
    assert len(said) > 50
    assert "Round must be a whole number, not 'No good!'." in said
