"""All that a player or a spectator can ask, route by route."""

from events.actions import Deed
from tests.harness.api import ok
from tests.services.api.test_rights import E
from tests.services.api.test_secrets import PROJECTIONS, streamed

NAMES = ("ogre", "mask", "idler", "lurker", "shade", "lurkr", "hero")
_PASS = {"type": "pass", "actor": "hero"}
MALFORMED = [
    *({"type": "pass", "actor": id} for id in ("lurker", "lurkr", "mask")),
    *(_PASS | {"rolls": {key: 1}} for key in (".initiative", "lurker.initiative", "lurkr.x", "damage", "x")),
    _PASS | {"prompt": "1-1"},
    _PASS | {"expected_seq": 1},
    _PASS | {"target": "lurker"},
    {"type": "roll", "actor": "hero", "rolls": {".initiative": 1}},
    {"type": "leave", "actor": "lurker"},
    {"type": "lurker"},
]


def get(tail="", **query):
    return lambda seat: seat.get(tail, **query)


def post(tail, body):
    return lambda seat: seat.post(tail, body)


def deeds(twins):
    """The example of each kind of deed, done by the hero to each name."""
    for kind in twins.engine.actions.values():
        if issubclass(kind, Deed):
            example = kind.model_config["json_schema_extra"]["examples"][0] | {"actor": "hero", "rolls": None}
            aims = {"target", "holder", "targets"} & kind.model_fields.keys()
            if not aims:
                yield example
            for field in sorted(aims):
                unaimed = {name: value for name, value in example.items() if name not in aims}
                yield from (unaimed | {field: ["ogre", id] if field == "targets" else id} for id in NAMES)


def actions(twins):
    aimed = list(deeds(twins))
    plain = [deed for deed in aimed if not deed.keys() & {"target", "holder", "targets"}]
    at_the_idler = [deed for deed in aimed if deed.get("target") == "idler"]
    tried = [post("/actions?dry_run=true", body) for body in twins.rng.sample([*MALFORMED, *aimed], 6)]
    return tried + [post("/actions", body) for body in (*MALFORMED, *plain, *at_the_idler, *twins.rng.sample(aimed, 8))]


def views(twins):
    return [get(), *(get(at=seq) for seq in {1, 2, twins.rng.randint(1, twins.seq), twins.seq + 1})]


def log(twins):
    filters = [{"combatant": id} for id in ("lurker", "idler")] + [{"type": "join"}, {"source": "table"}]
    return [get("/log", limit=1000, **query) for query in ({}, *filters, {"corrections": True}, {"undone": True})]


def records(twins):
    return [get(f"/log/{seq}") for seq in {1, 2, 3, twins.rng.randint(1, twins.seq), twins.seq}]


def projections(twins):
    for fight in twins.fights:
        fight.projection("hp")
    return [get(f"/projections/{name}") for name in (*PROJECTIONS, "lurker")]


def listings(twins):
    for fight in twins.fights:
        fight.projection("hp")
    queries = ({}, {"q": "lurker"}, {"meta": "plot=one"}, {"awaited": True})
    return [lambda seat, query=query: seat.api.get("/encounters", **query) for query in queries]


def stream(twins):
    return [lambda seat: streamed(seat, twins.seq, "&view=true")]


QUESTIONS = {
    f"GET {E}/choices": lambda twins: [get("/choices")],
    f"GET {E}/odds": lambda twins: [get("/odds")],
    f"GET {E}": views,
    f"GET {E}/log": log,
    f"GET {E}/projections/{{name}}": projections,
    f"GET {E}/stream": stream,
    f"GET {E}/log/{{seq}}": records,
    f"GET {E}/transcript": lambda twins: [get("/transcript"), get("/transcript", after=2, format="bbcode")],
    f"GET {E}/me": lambda twins: [get("/me")],
    f"GET {E}/cast": lambda twins: [get("/cast")],
    f"GET {E}/roster": lambda twins: [get("/roster")],
    f"GET {E}/forks": lambda twins: [get("/forks")],
    "GET /v1/encounters": listings,
    "GET /v1/me": lambda twins: [lambda seat: seat.api.get("/me")],
    f"POST {E}/tickets": lambda twins: [post("/tickets", {})],
    f"POST {E}/actions": actions,
}
"""Each route that a player may call, with a function that gives the requests to try on it now."""

ABOUT_NO_FIGHT = {
    "GET /healthz",
    "GET /readyz",
    "GET /fracas.js",
    "GET /foundry/module.json",
    "GET /foundry/module.zip",
    "GET /v1/me/link",
    "GET /v1/systems",
    "GET /v1/systems/{system}/roster",
    "POST /v1/systems/{system}/roster",
    "GET /v1/examples",
}


def ask_everything(twins, *, acting=True):
    """Without `acting`, it leaves out the actions: for a secret that one of them would rightly bring to light."""
    for route, questions in QUESTIONS.items():
        acts = route.endswith("/actions")
        for question in questions(twins) if acting or not acts else ():
            for role in ("player",) if acts else twins.seats:
                twins.same(role, question)


def ask_a_little(twins):
    """What changes with every record, and a few actions."""
    for question in (get(), get("/odds")):
        twins.same("player", question)
    offered = ok(twins.same("player", get("/choices")))["choices"]
    for choice in twins.rng.sample(offered, min(len(offered), 1)):
        ok(twins.same("player", post("/actions", choice)))
    twins.same("player", twins.rng.choice(actions(twins)))
