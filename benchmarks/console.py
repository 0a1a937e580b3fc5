"""The console in a long fight, in a headless Chromium: from what a GM does to the frame that shows its result."""

import asyncio
import shutil
import time
from collections.abc import Awaitable
from statistics import median

from playwright.async_api import Locator, Page, async_playwright

from benchmarks.fights import SHEET, next_action
from benchmarks.rig import TOKEN, Result, serving
from benchmarks.wire import Connection
from events.model import Json

COMBATANTS, SHORT, LONG, TRIES = 50, 100, 5000, 20
BROWSERS = ("chromium-headless-shell", "chromium")


async def measure() -> list[Result]:
    if not (program := next(filter(None, map(shutil.which, BROWSERS)), None)):
        return [Result("the console", "not measured: Chromium is not installed")]
    with serving() as service:
        connection, url = await Connection.open(service.port), f"http://127.0.0.1:{service.port}"
        views = [await _played(connection, records) for records in (SHORT, LONG)]
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=program)
            short, long = [await _use(await browser.new_page(), url, view) for view in views]
    return [
        Result(f"the console, {LONG:,} records against {SHORT}: {what}", f"{seconds:.2f} s against {short[what]:.2f}")
        for what, seconds in long.items()
    ]


async def _played(connection: Connection, records: int) -> Json:
    names = ["Kara", "Ogre", *(f"Goblin {number}" for number in range(COMBATANTS - 2))]
    body = {"system": "palladium", "combatants": [{"name": name, **SHEET} for name in names]}
    view: Json = await connection.post("/v1/encounters", body)
    while view["seq"] < records:
        view = await connection.post(f"/v1/encounters/{view['id']}/actions", next_action(view["state"]))
    await connection.get(f"/v1/encounters/{view['id']}/projections/hp?min_seq={records}")
    return view


async def _use(page: Page, url: str, view: Json) -> dict[str, float]:
    async def timed(deed: Awaitable[object], result: Locator) -> float:
        began = time.perf_counter()
        await deed
        while not await result.count():  # Playwright's own waits back off to half a second.
            await page.evaluate("new Promise(requestAnimationFrame)")
        await page.evaluate("new Promise(requestAnimationFrame)")
        return time.perf_counter() - began

    def told(seq: int) -> Locator:
        return page.locator(f".seq:text-is('{seq}')")

    def tab(name: str) -> Awaitable[None]:
        return page.locator(f"nav a:has-text('{name}')").click()

    await page.goto(f"{url}/#token={TOKEN}")
    await page.locator(".who").wait_for()
    last, call = view["seq"], page.get_by_role("region", name="What play waits on")
    times = {"opening the fight": await timed(page.goto(f"{url}/#/fights/{view['id']}/"), told(last))}
    actions = []
    for seq in range(last + 1, last + TRIES + 1):
        if not await call.locator("[data-action]").count():
            await call.get_by_role("button").first.click()
        button = await call.locator("[data-action]:enabled").first.element_handle()
        actions.append(await timed(button.dispatch_event("click"), told(seq)))
    times["an action, median"] = median(actions)
    times["opening Timeline"] = await timed(tab("Timeline"), page.locator(".chart .series"))
    slider = await page.get_by_role("slider").element_handle()
    scrubs = [await timed(slider.fill(str(seq)), told(seq)) for seq in range(3, last, last // TRIES)]
    times["scrubbing to a record not yet seen, median"] = median(scrubs)
    times["opening Review"] = await timed(tab("Review"), page.locator(".log .seq"))
    times["verification, after that"] = await timed(asyncio.sleep(0), page.get_by_text("No fault in"))
    return times
