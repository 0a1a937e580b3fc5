"""Bots play the fight out, many times over."""

from fastapi import APIRouter, Response

from rules.simulation.plans import Plan
from services.api import shapes
from services.api.answers import answer, made, view_after
from services.api.bodies import read_as
from services.api.calls import Auditing, Running
from services.api.openapi import documented
from services.simulations.manager import SimulationManager
from services.simulations.samples import Sample, open_sample
from services.simulations.simulation import SimulationView

router = APIRouter(prefix="/v1/encounters/{id}/simulations", tags=["Odds"])


class SimulationList(shapes.Shape):
    simulations: list[SimulationView]
    """Newest first."""


@router.post("", **documented(201, takes=Plan, gives=SimulationView))
async def start_simulation(call: Running) -> Response:
    """Answers at once. A worker plays the runs, and the simulation shows how far it has got."""
    declared, idempotency = await call.posted()
    simulation, repeated = await SimulationManager(call.core).ask(
        call.caller, call.latest, read_as(Plan, declared), idempotency
    )
    return made(simulation.view().model_dump(), repeated=repeated)


@router.get("", **documented(gives=SimulationList))
async def list_simulations(call: Auditing) -> Response:
    simulations = await SimulationManager(call.core).all(call.encounter.id)
    return answer({"simulations": [simulation.view().model_dump() for simulation in simulations]})


@router.get("/{simulation}", **documented(gives=SimulationView))
async def read_simulation(call: Auditing, simulation: str) -> Response:
    """Its progress, and the figures so far."""
    return answer((await SimulationManager(call.core).find(call.encounter.id, simulation)).view().model_dump())


@router.delete("/{simulation}", **documented(204))
async def cancel_simulation(call: Running, simulation: str) -> Response:
    """Stops it, and keeps the figures so far. One that is over is left as it is."""
    await SimulationManager(call.core).cancel(call.encounter.id, simulation)
    return Response(status_code=204)


@router.post("/{simulation}/forks", **documented(201, takes=Sample, gives=shapes.View))
async def fork_simulated_run(call: Running, simulation: str) -> Response:
    """Opens one run of one variation as a fork, played to its end. Its rolls have the source `simulated`."""
    declared, idempotency = await call.posted()
    written = await open_sample(call.core, call.caller, call.latest, simulation, read_as(Sample, declared), idempotency)
    return view_after(call.viewer, written)
