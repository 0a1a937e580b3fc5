"""The baseline: a bare FastAPI route that does one durable Lua append, served as Fracas is."""

import sys

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel
from redis.asyncio import Redis


class Action(BaseModel):
    type: str
    actor: str
    target: str


def serve(port: int, redis_url: str) -> None:
    app = FastAPI()
    append = Redis.from_url(redis_url).register_script("return redis.call('XADD', KEYS[1], '*', 'action', ARGV[1])")

    @app.post("/append/{id}", status_code=201)
    async def post(id: str, action: Action) -> dict[str, str]:
        return {"entry": (await append(keys=[f"bare:{id}"], args=[action.model_dump_json()])).decode()}

    uvicorn.run(app, port=port, access_log=False, log_level="warning", server_header=False, timeout_keep_alive=75)


if __name__ == "__main__":
    serve(int(sys.argv[1]), sys.argv[2])
