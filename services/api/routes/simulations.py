"""Bots play the fight out, many times over."""

from typing_extensions import TypedDict

from rules.simulation.plans import Plan
from services.api.calls import Auditing, Running
from services.api.routing import Body, Made, Router
from services.api.views import View, view_after
from services.simulations.manager import SimulationManager
from services.simulations.samples import Sample, open_sample
from services.simulations.simulation import SimulationView

router = Router(prefix="/v1/encounters/{id}/simulations", tags=["Odds"])


class SimulationList(TypedDict):
    simulations: list[SimulationView]
    """Newest first."""


@router.post("")
async def start_simulation(call: Running, body: Body[Plan]) -> Made[SimulationView]:
    """Answers at once. A worker plays the runs, and the simulation shows how far it has got."""
    simulation, repeated = await SimulationManager(call.core).ask(
        call.caller, call.latest, body.asked, body.idempotency
    )
    return Made(simulation.view(), repeated)


@router.get("")
async def list_simulations(call: Auditing) -> SimulationList:
    simulations = await SimulationManager(call.core).all(call.encounter.id)
    return {"simulations": [simulation.view() for simulation in simulations]}


@router.get("/{simulation}")
async def read_simulation(call: Auditing, simulation: str) -> SimulationView:
    """Its progress, and the figures so far."""
    return (await SimulationManager(call.core).find(call.encounter.id, simulation)).view()


@router.delete("/{simulation}")
async def cancel_simulation(call: Running, simulation: str) -> None:
    """Stops it, and keeps the figures so far. One that is over is left as it is."""
    await SimulationManager(call.core).cancel(call.encounter.id, simulation)


@router.post("/{simulation}/forks")
async def fork_simulated_run(call: Running, simulation: str, body: Body[Sample]) -> Made[View]:
    """Opens one run of one variation as a fork, played to its end. Its rolls have the source `simulated`."""
    written = await open_sample(call.core, call.caller, call.latest, simulation, body.asked, body.idempotency)
    return await view_after(call.viewer, written)
