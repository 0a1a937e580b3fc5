"""Someone at a browser, and the world that they play in."""

from playwright.sync_api import expect

from tests.harness.api import Fight, ok

TRAP = "<img src=x onerror=alert(1)> [[/r 1d20]] @UUID[Macro.a] https://evil.example"


class Person:
    def __init__(self, browser, world, user):
        self.page = browser.page(f"{world.url}/index.html?user={user}")
        self.page.wait_for_function("window.game?.ready")
        self.chat, self.notices = self.page.locator("#chat"), self.page.locator("#notifications")
        self.cards, self.told = self.chat.locator(".fracas-card"), self.chat.locator(".fracas-told")
        self.dialog = self.page.get_by_role("dialog")

    def press(self, label):
        self.page.get_by_role("navigation", name="Fracas").get_by_role("button", name=label).click()

    def submit(self):
        self.dialog.locator("button[value=ok]").click()

    def connect(self, token):
        self.press("Connect")
        self.dialog.get_by_label("API key").fill(token)
        self.submit()

    def button(self, label):
        return self.cards.get_by_role("button", name=label)

    def choose(self, label, *faces):
        self.load(*faces)
        self.button(label).click()

    def load(self, *faces):
        self.page.evaluate("given => { faces = given }", faces)

    def roll(self, formula, token, *faces, **fields):
        """As from a sheet, or with `/roll`."""
        self.load(*faces)
        self.page.evaluate(
            """async ([formula, token, fields]) => {
                const speaker = ChatMessage.getSpeaker({token: game.tokens.get(token)});
                await ChatMessage.create({speaker, rolls: [await new Roll(formula).evaluate()], ...fields});
            }""",
            [formula, token, fields],
        )

    def run(self, script, argument=None):
        self.page.evaluate(f"async given => {{ await {script} }}", argument)

    def sees(self, expression, value):
        self.page.wait_for_function(f"value => JSON.stringify({expression}) === JSON.stringify(value)", arg=value)

    def sees_tracks(self, actor, hp, sdc):
        self.sees(f"['hp', 'sdc'].map(name => game.actors.get('{actor}').system.resources[name].value)", [hp, sdc])

    def sees_turn(self, combatant):
        self.sees("ui.combat.viewed.turns[ui.combat.viewed.turn]?.id", combatant)

    def fight(self, key):
        """The encounter that the tracker has been sent to."""
        expect(self.told.first).to_be_visible()
        id = self.page.evaluate("ui.combat.viewed.getFlag('fracas', 'fight')")
        return Fight(key, ok(key.get(f"/encounters/{id}")))


def add_token(world, id, name, initiative, *, hp=(20, 20), sdc=(10, 10), hidden=False, **actor):
    """Its actor is laid out as in `rifts-megaverse`. Its token is `t-{id}`, and its combatant `c-{id}`."""
    resources = {track: {"value": now, "max": full} for track, (now, full) in {"hp": hp, "sdc": sdc}.items()}
    combat = {"derived": {"attacksPerMelee": 2, "strikeTotal": 2, "handToHandStyleId": "basic"}}
    system = {"resources": resources | {"mdc": {"value": 0, "max": 0}}, "combat": combat}
    world.create("Actor", id, name=name, system=system, **actor)
    sword = {"weapon": {"damage": "2d6", "range": "melee", "isMegaDamage": False, "bonusStrike": 1}}
    world.create("Item", f"i-{id}", id, type="weapon", name="sword", system=sword)
    world.create("Token", f"t-{id}", name=name, actorId=id, hidden=hidden)
    world.create("Combatant", f"c-{id}", "combat", tokenId=f"t-{id}", initiative=initiative)
