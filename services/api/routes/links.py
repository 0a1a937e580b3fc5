"""The link that signs a token in to the console, with a QR code for a phone."""

from typing import Annotated

import segno
from fastapi import Query
from typing_extensions import TypedDict

from services.api.calls import Anyone
from services.api.routing import Router
from services.console.links import console_link, is_this_computer

router = Router(prefix="/v1", tags=["Access"])

Origin = Annotated[
    str | None,
    Query(pattern=r"^https?://[^\s#?]{1,300}$", description="Where the caller reaches Fracas. By default, the Host."),
]


class Link(TypedDict):
    url: str
    qr: list[str] | None
    """Its QR code with the margin, in rows of `1` for dark and `0` for light. Null if no other device can open it."""


@router.get("/me/link")
async def read_link(call: Anyone, origin: Origin = None) -> Link:
    """A link to the console for the token that asks, which so stays out of every address that is requested."""
    seen = (origin or str(call.request.base_url)).rstrip("/")
    on_network = call.request.app.state.network_url if is_this_computer(seen) else None
    address = call.core.settings.public_url or on_network or seen
    url = console_link(address, call.token)
    return {"url": url, "qr": None if is_this_computer(address) else _qr_rows(url)}


def _qr_rows(text: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(text).matrix_iter()]
