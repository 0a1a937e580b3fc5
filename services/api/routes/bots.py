"""Having the bots play."""

from events.timeline import Autoplay
from services.api.calls import Running
from services.api.routing import Body, Made, Router
from services.api.views import View, view

router = Router(prefix="/v1/encounters/{id}", tags=["Play"])


@router.post("/autoplay")
async def autoplay(call: Running, body: Body[Autoplay]) -> Made[View]:
    """Bots play for these combatants, until someone else or a roll is awaited, the round ends or the fight is decided.

    Each move is a record whose author has the role `bot`. If none of them is awaited, nothing is written.
    """
    moment, repeated = await call.core.bots.autoplay(call.caller, call.latest, body.asked, body.idempotency)
    return Made(view(call.viewer, call.encounter, moment, moment.state), repeated)
