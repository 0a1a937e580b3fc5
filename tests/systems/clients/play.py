"""Plays each fight on standard input through the generated Python client, which must lose nothing that it reads."""

import io
import json
import os
import sys

from fracas_client import AuthenticatedClient, models
from fracas_client.api.access import grant_seat
from fracas_client.api.encounters import create_encounter, read_encounter
from fracas_client.api.play import declare_action, list_choices
from fracas_client.api.review import export_encounter, import_encounter, read_log
from fracas_client.api.time import undo
from fracas_client.types import File

TURNS = 30


def connect(token):
    return AuthenticatedClient(os.environ["FRACAS_URL"], token, httpx_args={"trust_env": False})


gm = connect(os.environ["FRACAS_TOKEN"])


def call(operation, *path, client=gm, **given):
    response = operation.sync_detailed(*path, client=client, **given)
    assert response.status_code < 300, response.content
    assert response.parsed.to_dict() == json.loads(response.content), operation.__name__
    return response.parsed


for encounter in json.load(sys.stdin):
    system = encounter["system"].title()
    view = call(create_encounter, body=getattr(models, f"{system}NewEncounter").from_dict(encounter))
    first, *_, last = view.state.combatants.additional_properties
    veil = models.Adjust.from_dict({"type": "adjust", "actor": last, "set": {"visibility": "veiled"}})
    call(declare_action, view.id, body=veil)
    seat = call(grant_seat, view.id, body=models.NewSeat(role=models.NewSeatRole.PLAYER, combatants=[first]))
    player = connect(seat.token)
    call(declare_action, view.id, body=models.Start(), idempotency_key=view.id)

    for turn in range(TURNS):
        if choices := call(list_choices, view.id).choices:
            call(declare_action, view.id, body=choices[turn % len(choices) if turn % 3 == 2 else 0])
    for client in (gm, player):
        assert type(call(read_encounter, view.id, client=client).state).__name__ == f"{system}State"
        call(read_log, view.id, client=client)
    assert declare_action.sync(view.id, client=player, body=models.Start()).code == "forbidden"

    call(undo, view.id)
    export = export_encounter.sync(view.id, client=gm)
    call(import_encounter, body=File(io.BytesIO(export.encode())))
    print(call(declare_action, view.id, body=models.Close()).id)
