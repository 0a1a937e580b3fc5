"""The twin test can fail: with any one guard taken out of the code, one of its scenes finds a leak."""

import inspect
import socket
import textwrap
import threading

import httpx
import pytest
import uvicorn

from events.secrecy import Mark
from projections.views import odds, readings, viewer
from projections.views.viewer import Viewer
from projections.views.visibility import Lens
from rules import knowledge, sight
from rules.duel import maneuvers
from rules.sight import Sight
from services.api.app import create_app
from services.launch.folder import DataFolder
from services.runtime.settings import Settings
from tests.harness.api import Api
from tests.harness.waiting import eventually
from tests.services.twins import extras  # noqa: F401  Its scenes register themselves.
from tests.services.twins.scenes import play_scene
from tests.services.twins.twins import Leak

pytestmark = pytest.mark.slow


def edited(function, old, new):
    function = inspect.unwrap(function)
    source = textwrap.dedent(inspect.getsource(function)).removeprefix("@classmethod\n")
    assert old in source, f"{function.__qualname__} has changed: say again how to take this guard out"
    exec(source.replace(old, new), dict(function.__globals__), made := {})
    return made[function.__name__].__code__


def edit(function, old, new):
    return lambda patch: patch.setattr(function, "__code__", edited(function, old, new))


def ignore(mark):
    return lambda patch: patch.setattr(sight._RULES[mark], "__code__", sight._whole.__code__)


HIDES = "duel", "someone_hides_or_nobody_does"
NEAR = "duel", "only_someone_hidden_is_near"
WAITS = "duel", "play_waits_for_someone_hidden"
AGAIN = "duel", "an_attacker_is_hidden_again"
HELD_UP = "palladium", "someone_hidden_is_attacked"
LOCKED = "duel", "the_hero_is_locked_with_someone_hidden_again"
VEILED = "duel", "a_veiled_foe_attacks"
EARLY = "duel", "damage_is_rolled_early"
BEHIND = "fudge", "the_gm_works_behind_a_veil_and_then_lifts_it"
CURSED = "palladium", "the_gm_checks_and_curses_in_secret"
FOR_PLAYER = Sight.for_player.__func__

GUARDS = {
    "the mark Sealed": (ignore(Mark.SEALED), EARLY),
    "the mark MaybeWho": (ignore(Mark.MAYBE_WHO), WAITS),
    "the mark Many": (ignore(Mark.MANY), HIDES),
    "the mark BY_WHO": (ignore(Mark.BY_WHO), LOCKED),
    "the mark Side": (ignore(Mark.SIDE), ("duel", "someone_hidden_wins")),
    "the mark Of": (edit(sight._of, "if sight", "if True or sight"), VEILED),
    "the mark Private": (edit(sight._private, "in sight.own", "not in sight.hidden"), HIDES),
    "the mark Who": (edit(Sight.sees, "if not (hidden := self.hidden)", "if (hidden := True)"), HIDES),
    "what is the GM's alone": (edit(Sight.sees, "and model.gm_only", "and False"), CURSED),
    "the mark Subjects": (edit(Sight.sees, "and hidden.issuperset", "and False and hidden.issuperset"), CURSED),
    "the name of a secret modifier": (edit(sight._unnamed, "type(seen) is Sum", "False"), CURSED),
    "the end of a secret condition": (edit(Viewer._action, "and folded.events[0].gm_only", "and False"), CURSED),
    "a combatant's unmarked fields": (edit(Sight.sees_unmarked, "self.sees_all_of(model.id)", "True"), HIDES),
    "an event's unmarked fields": (edit(Sight.sees_unmarked, "all(map(", "True or all(map("), HIDES),
    "who was concealed then": (edit(FOR_PLAYER, "else (then, now)", "else (now,)"), BEHIND),
    "who is concealed now": (edit(FOR_PLAYER, "else (then, now)", "else (then,)"), AGAIN),
    "who was concealed at a point of hp_history": (edit(Sight.concealing, "if not self.restricted", "if True"), BEHIND),
    "a repeated point of hp_history": (edit(readings.HpHistory.show, '"health" in point', "False"), BEHIND),
    "a view kept for another seat": (edit(Sight.recall, "self.restricted, self.veiled, self.hidden, ", ""), HIDES),
    "the hidden in a view": (edit(Lens.show_state, "if id not in self.hidden", ""), HIDES),
    "the encounter's meta": (edit(Viewer.view, "{} if lens.restricted else ", ""), HIDES),
    "the clock of someone hidden": (edit(Viewer.view, " if each.combatant not in lens.hidden", ""), HELD_UP),
    "a record's salt": (edit(Viewer.record, "in _OPEN_FIELDS", 'in (*_OPEN_FIELDS, "salt")'), HIDES),
    "the order after a hidden join": (edit(Viewer.record, "not isinstance(event, OrderSet)", "True"), WAITS),
    "a hidden join": (edit(Viewer._action, "(joined and", "(False and"), WAITS),
    "an action as it was declared": (edit(Viewer._action, '["seat"] == self.seat', ""), EARLY),
    "an event that is all secret": (edit(viewer._all_secret, "if not _is_bare(kind)", "if True"), BEHIND),
    "sealed dice": (edit(viewer._rolls, "roll.purpose not in sealed", "True"), EARLY),
    "choices from what is known": (edit(knowledge.choices, "as_known(engine.system, state, sight)", "state"), HIDES),
    "odds from what is known": (
        edit(odds.odds_for, "as_known(engine.system, moment.state, sight)", "moment.state"),
        EARLY,
    ),
    "refusals from what is known": (edit(knowledge.decide, "as_known(engine.system, state, sight)", "state"), NEAR),
    "the hidden in what is known": (edit(knowledge.as_known, "id not in sight.hidden", "True"), HIDES),
    "a stand-in for the veiled": (edit(knowledge._known, "guesses[name] for", "getattr(model, name) for"), HIDES),
    "a disarm of someone veiled": (edit(maneuvers._plainly_empty_handed, '== "veiled"', "is None"), HIDES),
}


@pytest.fixture(scope="module")
def api_in_this_process(service):
    """An API that can be patched, on the session's Redis, so that the session's worker writes its projections."""
    redis_url = DataFolder(service.data_dir).running().redis_url
    app = create_app(Settings(redis_url=redis_url, admin_token=service.token, rate_limit=0))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_keep_alive=75, timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            eventually(lambda: server.started, "the API")
            with httpx.Client(base_url=url, timeout=30, trust_env=False) as http:
                yield Api(http, service.token)
        finally:
            server.should_exit = True
            thread.join()


def test_with_every_guard_in_place_this_api_leaks_nothing(api_in_this_process):
    play_scene(api_in_this_process, *HIDES)


@pytest.mark.parametrize(("take_out", "scene"), GUARDS.values(), ids=GUARDS)
def test_a_scene_finds_the_leak_without(api_in_this_process, monkeypatch, take_out, scene):
    take_out(monkeypatch)
    with pytest.raises(Leak):
        play_scene(api_in_this_process, *scene)
