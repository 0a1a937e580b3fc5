"""Seeded bots that play any system from `choices`, while a GM meddles at the worst moments.

Each system's tests supply a `Cast`: what to put on sheets, in options and in the GM's actions.
"""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from events.formula import parse
from projections.views.narration import narrate
from projections.views.visibility import EVERYTHING, Lens
from rules.bots import live_move
from rules.dice.source import TableDice
from rules.refusals import Refusal
from tests.harness.wording import check_wording

PRIVATE, SECRET = "a private note", "a secret curse"


@dataclass(frozen=True)
class Cast:
    sheet: Callable[[random.Random], dict]
    """A sheet without name, id, side or visibility. Some should have standing orders."""
    options: Callable[[random.Random], dict]
    meddle: Callable[[random.Random, str], dict]
    """A GM's action on that combatant: an `adjust`, or one of the system's own. It may be refused."""
    meddling: float = 0.12
    """How often the GM does."""


class LooseDice:
    source = "server"

    def __init__(self, rng):
        self.rng = rng

    def throw(self, formula):
        return tuple(self.rng.choice(die) for die in formula.dice)


def random_sheet(cast, rng, number):
    visibility = rng.choice(["open", "open", "veiled", "hidden"])
    extras = rng.choice([{}, {"pools": {"ppe": 9}, "checks": {"magic": 2}, "notes": PRIVATE}])
    return {"name": f"Fighter {number}", "side": rng.choice("xyz"), "visibility": visibility} | extras | cast.sheet(rng)


def interference(cast, rng, ids):
    """Something that a GM might do at any moment."""
    return rng.choices(
        [
            cast.meddle(rng, rng.choice(ids)),
            {"type": "adjust", "actor": rng.choice(ids), "set": {"notes": PRIVATE}, "add": {"pools.ppe": -2}},
            {"type": "leave", "actor": rng.choice(ids)},
            {"type": "join", "combatant": random_sheet(cast, rng, len(ids))},
            {"type": "ruling", "note": "So it is."},
            rng.choice(_new_orders(rng, ids)),
            {"type": "set_options", "options": cast.options(rng)},
            {"type": "set_orders", "actor": rng.choice(ids), "orders": cast.sheet(rng).get("orders")},
        ],
        weights=[12, 1, 1, 2, 1, 1, 2, 1],
    )[0]


def _new_orders(rng, ids):
    order, forced = {"order": rng.sample(ids, len(ids))}, {"type": "next_round", "force": True}
    return [forced, forced | order, {"type": "reorder"} | order, {"type": "reorder", "turn": rng.choice(ids)} | order]


def supply_roll(rng, combatant, purpose, formula):
    return {"type": "roll", "actor": combatant, "rolls": {purpose: list(LooseDice(rng).throw(parse(formula)))}}


def play_at_random(engine, cast, seed, steps=150):
    """Plays one fight, checking after every action what must always hold. Returns the types of event seen."""
    rng, system = random.Random(seed), engine.system
    sheets = [system.sheet.model_validate(random_sheet(cast, rng, n)) for n in range(rng.randint(2, 6))]
    state = engine.open(system.options.model_validate(cast.options(rng)), sheets).state
    dice = TableDice() if seed % 4 == 0 else LooseDice(rng)
    seen = set()
    for seq in range(2, steps):
        choices = engine.choices(state)
        _check_not_stuck(state, choices)
        if state.awaited and not state.waiting and seq % 5 == 0:
            assert live_move(engine, state, state.awaited[0]), "a bot would be stuck"
        meddling = rng.random() < cast.meddling or not (choices or state.waiting)
        if meddling:
            declared = interference(cast, rng, list(state.combatants))
        elif state.waiting:
            declared = supply_roll(rng, state.prompts[0].combatant, state.prompts[0].purpose, state.prompts[0].formula)
        else:
            kind = rng.choice(sorted({choice.type for choice in choices}))
            declared = rng.choice([choice for choice in choices if choice.type == kind]).declared()
        try:
            decision = engine.decide(state, engine.read_action(declared), dice, seq)
        except Refusal as refusal:
            check_wording(refusal.detail)
            assert meddling, f"a choice was refused: {declared}"
            continue
        _check_record(engine, state, decision)
        state = decision.state
        seen |= {event.type for event in decision.events}
    return seen


def _check_not_stuck(state, choices):
    if state.waiting:
        return
    free = [each for each in state.standing if not each.forbidding("turns")]
    assert choices or len(free) < (2 if state.status == "setup" else 1), "the fight is stuck"
    assert state.prompts or not state.turn or not state[state.turn].forbidding("turns")
    for prompt in state.prompts:
        assert {choice.type for choice in choices if choice.actor == prompt.combatant} == set(prompt.options)
        assert state[prompt.combatant].active
    assert state.prompts or state.turn is None or state[state.turn].active
    assert all(state[hold.holder].active and state[hold.held].active for hold in state.entanglements)


def _check_record(engine, before, decision):
    """The events alone, through JSON, give the state; the state survives JSON; and all of it can be told."""
    system, state = engine.system, decision.state
    stored = [engine.events[event.type].model_validate_json(event.model_dump_json()) for event in decision.events]
    assert reduce(engine.evolve, stored, before) == state
    assert system.state.model_validate_json(state.model_dump_json()) == state
    told = narrate(system, stored, state, EVERYTHING)
    assert told, "an action left nothing to tell"
    check_wording(" ".join(told))
    spectator = Lens.for_player((), state, state)
    shown = str(
        [spectator.show_state(system, state), spectator.show_all(stored), narrate(system, stored, state, spectator)]
    )
    assert PRIVATE not in shown and SECRET not in shown
    for id in spectator.hidden:
        assert not re.search(rf"({id}|{state[id].name})\b", shown), f"{id} is hidden, and shows in {shown}"
