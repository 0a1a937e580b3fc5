"""A bad connection between one page and the test's own service."""

from contextlib import suppress

from playwright.sync_api import Error


class Network:
    """While `losing` is "requests" or "answers", each POST that the page makes loses that."""

    def __init__(self, page):
        self.page, self.losing, self.keys = page, None, []
        page.route("**/v1/encounters/*/{actions,undo,rewind,forks}", self._carry)

    def _carry(self, route):
        if route.request.method != "POST":
            return route.continue_()
        self.keys.append(route.request.headers["idempotency-key"])
        if not self.losing:
            return route.continue_()
        with suppress(Error):  # The service may be stopped, or the page gone.
            if self.losing == "answers":
                route.fetch()
        with suppress(Error):
            route.abort()
        return None

    def loses(self, what, click):
        """Clicks, and returns once the page has seen a try fail. The loss goes on until `mend`."""
        self.losing = what
        with self.page.expect_event("requestfailed", lambda request: request.method == "POST"):
            click()

    def mend(self):
        self.losing = None
