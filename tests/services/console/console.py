"""The console, as someone at it would describe what they do."""

from playwright.sync_api import expect

from tests.harness.api import Fight, ok
from tests.harness.browser import accessibility_faults

PHONE = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True}


class Console:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.call = page.get_by_role("region", name="What play waits on")
        self.narration = page.get_by_role("region", name="Narration")
        self.dialog = page.get_by_role("dialog")
        self.who = page.locator(".who")

    def new_tab(self, address):
        tab = self.page.context.new_page()
        tab.goto(self.url + address)
        return Console(tab, self.url)

    def open(self, fight, tab=""):
        self.page.goto(f"{self.url}/#/fights/{fight.id}/{tab}")
        expect(self.page.get_by_role("heading", level=1)).to_contain_text(fight.view["name"])
        return self

    def click(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def tab(self, name):
        self.page.get_by_role("navigation").get_by_role("link", name=name).click()

    def fill(self, within, **fields):
        """`Hand_to_hand=True` ticks the box that is labelled "Hand to hand"."""
        for label, value in fields.items():
            control = within.get_by_label(label.replace("_", " "), exact=True).locator("visible=true").first
            if value is True:
                control.check()
            elif control.evaluate("control => control.tagName") == "SELECT":
                control.select_option(label=value)
            else:
                control.fill(str(value))

    def submit(self, verb, **fields):
        """Fills in the open dialog, and sees it accepted."""
        self.fill(self.dialog, **fields)
        self.click(verb, self.dialog)
        expect(self.dialog).to_have_count(0)

    def card(self, name):
        return self.page.get_by_role("article", name=name, exact=True)

    def reaches(self, seq):
        expect(self.narration.locator(".seq").last).to_have_text(str(seq))

    def choose(self, type):
        """Takes the first choice of a type, in two clicks at most."""
        choice = self.call.locator(f"[data-action={type}]").first
        if not choice.count():
            self.click(type.replace("_", " ").capitalize(), self.call)
        choice.click()

    def shown_fight(self, api):
        expect(self.narration).to_be_visible()
        return Fight(api, ok(api.get(f"/encounters/{self.page.url.split('/')[5]}")))

    def is_sound(self):
        """Accessible, and no wider than its window."""
        assert accessibility_faults(self.page) == []
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]


def refreshed(fight):
    fight.view = ok(fight.get())
    return fight


def expect_fault(control, text):
    """The error stands beside the field, and a screen reader reads it with the field."""
    expect(control).to_have_attribute("aria-invalid", "true")
    expect(control.locator("xpath=..").locator(".fault")).to_contain_text(text)
