"""The fight that is measured: two Palladium swordsmen who strike and parry, on the server's dice, and never fall."""

from typing import Self

from benchmarks.wire import Connection
from events.model import Json
from services.access.callers import ADMIN
from services.core import Core

SHEET = {
    "hp": 1_000_000,
    "sdc": 30,
    "ps": 17,
    "pp": 18,
    "hand_to_hand": True,
    "extra_attacks": 2,
    "weapons": [{"id": "sword", "damage": "2D6", "wp_strike": 3, "wp_parry": 2}],
}
ENCOUNTER = {"system": "palladium", "combatants": [{"name": "Kara", **SHEET}, {"name": "Ogre", **SHEET}]}


def next_action(state: Json) -> Json:
    if state["prompts"]:
        return {"type": "parry", "actor": state["prompts"][0]["combatant"], "weapon": "sword"}
    if actor := state["turn"]:
        return {"type": "strike", "actor": actor, "target": "ogre" if actor == "kara" else "kara", "weapon": "sword"}
    return {"type": "start" if state["status"] == "setup" else "next_round"}


class Fight:
    """Played over HTTP."""

    def __init__(self, view: Json) -> None:
        self.view, self.path = view, f"/v1/encounters/{view['id']}"

    @classmethod
    async def create(cls, connection: Connection) -> Self:
        return cls(await connection.post("/v1/encounters", ENCOUNTER))

    async def act(self, connection: Connection) -> None:
        self.view = await connection.post(f"{self.path}/actions", next_action(self.view["state"]))


async def played(core: Core, records: int) -> str:
    """The id of a fight of this length, played in this process."""
    id = (await core.referee.create(ADMIN, ENCOUNTER)).encounter.id
    await play_on(core, id, records - 1)
    return id


async def play_on(core: Core, id: str, records: int) -> None:
    moment = (await core.history.latest(id)).moment
    for _ in range(records):
        moment = (await core.referee.act(ADMIN, id, next_action(moment.state.dump()))).folded.after
