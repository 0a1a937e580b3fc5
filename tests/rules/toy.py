"""A whole rule system, as small as one can be: on your turn, hurl a snowball, which hits on a 4 or more."""

from typing import Annotated, Literal

from events.actions import Deed, Pass, example
from events.common import Event, Passed, RoundOpened
from events.formula import parse
from events.model import Count, Int, Positive
from events.rolls import Sum
from events.secrecy import Of, Public, Sealed, Who
from events.sheets import Options, Sheet
from rules.common.fighters import set_status
from rules.common.gate import require_target
from rules.common.turns import following, give_turn, roll_initiative
from rules.state import Combatant, State, identity
from rules.system import System
from rules.tactics import Tactics

# What would go in events/snowballs.py.


class Child(Sheet):
    model_config = example(name="Kara", aim=1)
    warmth: Positive = 3
    aim: Int = 0


class Hurl(Deed):
    """Throw a snowball."""

    model_config = example(type="hurl", actor="kara", target="ogre")
    type: Public[Literal["hurl"]] = "hurl"
    target: Who


class Hurled(Event):
    type: Public[Literal["hurled"]] = "hurled"
    actor: Who
    target: Who
    roll: Annotated[Sum, Of("actor", total_aloud=True)]
    hit: Public[bool]
    warmth: Sealed[int]


# What would go in rules/snowballs/.


class Thrower(Combatant):
    sheet: Child
    warmth: int


class Yard(State[Thrower]):
    pass


def start(play):
    roll_initiative(play)
    play.emit(RoundOpened(round=1))


def hurl(play, action):
    actor, target = play.state[action.actor], play.state[action.target]
    require_target(actor, target)
    roll = play.roll(actor.id, "aim").plus(actor.sheet.aim, "aim")
    hit = roll.total >= 4
    play.emit(Hurled(actor=actor.id, target=target.id, roll=roll, hit=hit, warmth=target.warmth - hit))
    feel_the_cold(play, target)
    pass_turn(play)


def wait(play, action):
    play.emit(Passed(actor=action.actor))
    pass_turn(play)


def feel_the_cold(play, child):
    set_status(play, child.id, "active" if play.state[child.id].warmth else "defeated")


def pass_turn(play):
    later, earlier = following(play.state, play.state.turn)
    give_turn(play, next((id for id in later + earlier if play.state[id].active), None))


def settle(play):
    if not (play.state.turn and play.state[play.state.turn].active):
        pass_turn(play)


def candidates(state, id):
    yield from (Hurl(actor=id, target=other.id) for other in state.standing if other.side != state[id].side)
    yield Pass(actor=id)


SYSTEM = System(
    name="snowballs",
    title="Snowball fight",
    version=1,
    state=Yard,
    sheet=Child,
    options=Options,
    enter=lambda sheet: Thrower(**identity(sheet), warmth=sheet.warmth),
    tracks=("warmth",),
    health=lambda child: (child.warmth, child.sheet.warmth),
    adjustable={"warmth": Count},
    purposes={"initiative": parse("1D20"), "aim": parse("1D6")},
    deciders={Hurl: hurl, Pass: wait},
    start=start,
    settle=settle,
    after_join=lambda play, id: None,
    after_leave=lambda play, id: None,
    after_adjust=feel_the_cold,
    pending=lambda state: False,
    candidates=candidates,
    tactics=Tactics(
        threats=lambda state, id: (),
        verdict=lambda state, answer, events: None,
        unit="turn",
        cost=lambda event: 0,
        spare=lambda state, id: 0,
        bot=candidates,
    ),
    reducers={Hurled: lambda state, event: state.changing(event.target, warmth=event.warmth)},
    lines={Hurled: "{actor} hurls a snowball at {target}: {roll}[{?hit}, a hit][{!hit}, a miss]."},
    tallies={Hurled: lambda event: [(event.actor, "attacks", 1), (event.actor, "hits", int(event.hit))]},
)
