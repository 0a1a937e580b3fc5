"""Two fights that differ only in what a seat may not see give that seat the same answers.

| for a new | do this |
|---|---|
| secret on a sheet | write it as `Either(one, other)` in `cast.py` |
| secret in play | add a `@scene` to `scenes.py` or `extras.py`: act with `Either` values, then `ask_everything` |
| route | give its requests in `QUESTIONS`, in `questions.py`. A new kind of deed is tried by itself |
| guard | add the line that takes it out to `test_guards.py` |

No answer is excused. So a scene must keep the twins alike in what the game gives away, as `docs/access.md` lists it.
"""

import pytest

from tests.harness.api import Api
from tests.services.api.test_rights import RIGHTS
from tests.services.twins import extras  # noqa: F401  Its scenes register themselves.
from tests.services.twins.questions import ABOUT_NO_FIGHT, QUESTIONS
from tests.services.twins.scenes import SCENES, play_scene


def test_every_route_that_a_player_or_a_spectator_may_call_is_asked():
    open_to_them = {route for route, allowed in RIGHTS.items() if allowed & {"player", "spectator"}}
    assert open_to_them == QUESTIONS.keys() | ABOUT_NO_FIGHT


@pytest.mark.parametrize(("system", "scene"), SCENES)
def test_a_seat_cannot_tell_the_twins_apart(service, system, scene):
    with service.client() as http:  # The `api` fixture would check each of thousands of answers against its schema.
        play_scene(Api(http, service.token), system, scene)
