"""Links that sign someone in to the console."""

import re
from urllib.parse import quote


def console_link(url: str, token: str) -> str:
    """Browsers send no fragment to a server, so the token stays out of proxies' logs."""
    return f"{url}/#token={quote(token, safe='')}"


def is_this_computer(origin: str) -> bool:
    """Whether the address means, on every device, that device itself."""
    return re.fullmatch(r"https?://(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])(:\d+)?", origin) is not None
