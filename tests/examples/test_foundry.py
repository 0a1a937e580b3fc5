"""The Foundry macro, in a browser, against a stand-in for Foundry's globals and the real service."""

import pytest

from tests.harness.api import ok
from tests.harness.programs import ROOT

MACRO = (ROOT / "examples" / "foundry" / "macro.js").read_text()
FOUNDRY = """token => {
    const hooks = new Map();
    const users = {gm: {name: "Gil", isGM: true, isSelf: true}, ann: {name: "Ann"}, bob: {name: "Bob"}};
    const actor = (name, owner) => ({name, testUserPermission: user => user === owner});
    const actors = new Map([["annsA", actor("A", users.ann)], ["bobsB", actor("B", users.bob)]]);
    const tokens = new Map([["token", {name: "A", actor: actor("Jackal", users.ann)}]]);
    const prompt = async ({ok}) => ok.callback(null, {form: {elements: {token: {value: token}}}});
    Object.assign(window, {
        notices: [],
        game: {users: {activeGM: users.gm}, actors, scenes: new Map([["scene", {tokens}]])},
        Hooks: {on: (_, listener) => hooks.set(1, listener).size, off: (_, id) => hooks.delete(id)},
        ui: {notifications: {info: text => notices.push(text), warn: text => notices.push(text)}},
        foundry: {applications: {api: {DialogV2: {prompt}}}},
        chat(id, who, actor, rolls, fields) {
            const message = {id, author: users[who], speaker: {actor}, rolls: rolls.map(r => ({toJSON: () => r}))};
            hooks.forEach(listener => listener({whisper: [], blind: false, ...message, ...fields}));
        },
    });
}"""


class Foundry:
    def __init__(self, page, url, token):
        self.page, self.macro = page, MACRO.replace("http://127.0.0.1:8420", url)
        page.evaluate(FOUNDRY, token)

    def run_macro(self):
        """As Foundry does: as the body of an async function."""
        self.page.evaluate("body => new (async () => {}).constructor('speaker', 'actor', 'token', body)()", self.macro)
        return self.notice()

    def notice(self):
        return self.page.wait_for_function("notices.shift()").json_value()

    def chat(self, id, who, actor, *rolls, **fields):
        self.page.evaluate("message => chat(...message)", [id, who, actor, rolls, fields])

    def settle(self):
        """Messages are handled in order, so the complaint about dice that nobody wants comes after all else."""
        self.chat("last", "gm", None, dice(7, 1))
        assert "wrong dice" in self.notice()


def dice(sides, *faces):
    results = [{"result": face, "active": True} for face in faces]
    return {"class": "Roll", "evaluated": True, "terms": [{"class": "Die", "faces": sides, "results": results}]}


def rolled(fight):
    actions = [record["action"] for record in fight.log()]
    return [(action["meta"]["foundry_message"], action["on_behalf_of"]) for action in actions if "meta" in action]


@pytest.fixture
def fight(gm):
    """It waits for a's initiative, and then for b's."""
    waiting = gm.create()
    waiting.act("start")
    return waiting


@pytest.fixture
def foundry(browser, site, host, fight):
    running = Foundry(browser.page(site), host.url, fight.seat("gm").api.token)
    assert running.run_macro() == "Fracas: Rolls are now forwarded."
    yield running
    browser.forgive("422")


def test_a_roll_answers_one_prompt_however_often_it_is_heard(foundry, fight):
    foundry.chat("talk", "ann", "annsA")
    for _ in range(2):
        foundry.chat("m1", "gm", None, dice(20, 17))
    foundry.settle()
    assert rolled(fight) == [("m1", "Gil")]
    assert ok(fight.get())["state"]["prompts"][0]["combatant"] == "b"


def test_a_player_rolls_only_for_their_own_actor(foundry, fight):
    foundry.chat("another's turn", "bob", "bobsB", dice(20, 1))
    foundry.chat("another's actor", "bob", "annsA", dice(20, 1))
    foundry.chat("no actor", "bob", None, dice(20, 1))
    foundry.chat("m1", "ann", "annsA", dice(20, 17))
    foundry.settle()
    assert rolled(fight) == [("m1", "Ann")]


def test_a_private_roll_stays_private_and_a_token_rolls_under_its_own_name(foundry, fight):
    foundry.chat("blind", "gm", None, dice(20, 1), whisper=["gm"], blind=True)
    foundry.chat("whispered", "ann", "annsA", dice(20, 1), whisper=["gm"])
    speaker = {"scene": "scene", "token": "token", "actor": None}
    foundry.chat("another's token", "bob", None, dice(20, 1), speaker=speaker)
    foundry.chat("m1", "ann", None, dice(20, 17), speaker=speaker)
    foundry.settle()
    assert rolled(fight) == [("m1", "Ann")]


def test_each_roll_of_a_message_answers_the_next_prompt(foundry, fight):
    with foundry.page.expect_response(lambda response: response.status == 201 and response.json()["state"]["turn"]):
        foundry.chat("m1", "gm", None, dice(20, 3), dice(20, 17))
    assert ok(fight.get())["state"]["order"] == ["b", "a"]
    assert {roll["source"] for roll in fight.log()[-1]["rolls"]} == {"foundry"}


def test_only_the_active_gm_forwards_and_only_while_it_is_on(foundry, fight):
    foundry.page.evaluate("game.users.activeGM.isSelf = false")
    foundry.chat("while another GM is active", "gm", None, dice(20, 1))
    assert "no longer" in foundry.run_macro()
    assert "Only the active GM" in foundry.run_macro()
    foundry.page.evaluate("game.users.activeGM.isSelf = true")
    foundry.chat("while off", "gm", None, dice(20, 1))
    foundry.run_macro()
    foundry.settle()
    assert rolled(fight) == []
