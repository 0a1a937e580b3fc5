"""A real table: twelve duelists, four of them veiled, each played from a seat of their own. Nobody falls."""

from typing import Self

from benchmarks.wire import Connection
from events.model import Json

IDS = [f"duelist-{number}" for number in range(12)]
_SHEET = {"hp": 1_000_000, "weapons": [{"id": "saber", "attack": 2, "block": 1, "deflects": True}]}
ENCOUNTER = {
    "system": "duel",
    "dice": "server",
    "combatants": [
        {"id": id, "name": id.title(), "visibility": "open" if number % 3 else "veiled", **_SHEET}
        for number, id in enumerate(IDS)
    ],
}


def next_action(state: Json) -> Json:
    """Whoever is under attack blocks, and anyone else attacks their neighbor."""
    if state["prompts"]:
        return {"type": "roll_lock", "actor": state["prompts"][0]["combatant"]}
    if state["combatants"][actor := state["turn"]]["incoming"]:
        return {"type": "block", "actor": actor}
    return {"type": "attack", "actor": actor, "target": IDS[IDS.index(actor) - 1]}


class Table:
    """Played over HTTP."""

    def __init__(self, connection: Connection, view: Json, tokens: dict[str, str]) -> None:
        self._connection, self._view, self._tokens = connection, view, tokens

    @classmethod
    async def create(cls, connection: Connection) -> Self:
        path = f"/v1/encounters/{(await connection.post('/v1/encounters', ENCOUNTER))['id']}"
        seats = {id: await connection.post(f"{path}/seats", {"role": "player", "combatants": [id]}) for id in IDS}
        view = await connection.post(f"{path}/actions", {"type": "start"})
        return cls(connection, view, {id: seat["token"] for id, seat in seats.items()})

    async def act(self) -> None:
        action = next_action(self._view["state"])
        self._connection.token = self._tokens[action["actor"]]
        self._view = await self._connection.post(f"/v1/encounters/{self._view['id']}/actions", action)
