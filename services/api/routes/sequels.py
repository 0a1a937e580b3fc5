"""The next fight of a campaign."""

from contextlib import suppress
from typing import Literal

from typing_extensions import TypedDict

from projections.views.comparison import Difference
from projections.views.shown import SequelJson
from services.api.calls import Auditing, Running
from services.api.routing import Made, Router, UncheckedBody
from services.api.views import View, view_after
from services.encounters.sequels import drift
from services.store.encounter import ParentLink
from services.store.errors import Gone

router = Router(prefix="/v1/encounters/{id}", tags=["Encounters"])


class Continuity(TypedDict):
    previous: ParentLink | None
    status: Literal["first", "same", "differs", "unknown"]
    """`unknown` if the earlier fight has been deleted, or is not the caller's."""
    combatants: dict[str, dict[str, Difference]]
    """Each value with which someone entered (`this`), and what the earlier fight would give today (`other`)."""
    lines: list[str]
    """The same in words, such as "Kara: SDC 10, not 3." """


@router.post("/sequels")
async def create_sequel(call: Running, body: UncheckedBody[SequelJson]) -> Made[View]:
    """A new encounter in `setup`. Those in `keep` go on to it with their wounds, and the seats and webhooks follow."""
    written = await call.core.sequels.begin(call.caller, call.latest, body.declared, body.idempotency)
    return await view_after(call.viewer, written)


@router.get("/previous")
async def check_previous(call: Auditing) -> Continuity:
    """Whether the earlier fight still leaves everyone as they entered this one."""
    if previous := call.encounter.previous:
        with suppress(Gone):
            changed, lines = await drift(call.core.history, call.latest, (await call.about(previous["id"])).latest)
            return Continuity(
                previous=previous, status="differs" if changed else "same", combatants=changed, lines=lines
            )
    return {"previous": previous, "status": "unknown" if previous else "first", "combatants": {}, "lines": []}
