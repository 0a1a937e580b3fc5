"""A real headless Chromium, whose pages fail their test if they log an error."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.harness.programs import ROOT, chromium_program, missing

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
TIMEOUT_MS = 20_000


class Browser:
    """Each page has a context of its own, as two people's browsers would."""

    def __init__(self, chromium):
        self.chromium, self.errors, self._contexts = chromium, [], []

    def page(self, url=None, **context):
        self._contexts.append(self.chromium.new_context(**{"viewport": {"width": 1360, "height": 860}} | context))
        page = self._contexts[-1].new_page()
        page.set_default_timeout(TIMEOUT_MS)
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", lambda message: self.errors.append(message.text) if message.type == "error" else None)
        if url:
            page.goto(url)
        return page

    def forgive(self, text):
        """Forgets errors that the test brought about on purpose. Chromium logs one for each refused request."""
        self.errors[:] = [error for error in self.errors if text not in error]

    def close(self):
        for context in self._contexts:
            context.close()


@contextmanager
def chromium():
    """Playwright runs an event loop while this is open, which an async test cannot share: scope it to a module."""
    program = chromium_program()
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as launched:
        yield launched


@contextmanager
def browsing(launched):
    browser = Browser(launched)
    try:
        yield browser
        errors = list(browser.errors)
    finally:
        browser.close()
    assert not errors, errors


def accessibility_faults(page):
    """What axe-core finds serious or critical in the page as it stands."""
    if not AXE.exists():
        missing("axe-core (which scripts/setup-js installs)")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";null")
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(found => found.violations)")
    return [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
