"""What happens in the twins. Each scene starts from a new pair, in which it is the hero's turn."""

import json

from events.formula import parse
from tests.harness.api import ok
from tests.services.api.test_rights import RIGHTS
from tests.services.twins import cast
from tests.services.twins.cast import LURKER, ORDER, WEAPON
from tests.services.twins.questions import ask_a_little, ask_everything
from tests.services.twins.twins import ABSENT, Either, Twins, half

SCENES = {}
ATTACK = {"palladium": "strike", "fudge": "attack", "duel": "attack"}


def scene(*systems):
    def register(function):
        SCENES.update({(system, function.__name__): function for system in systems or cast.SHEETS})
        return function

    return register


def play_scene(api, system, name, seed=0):
    twins = Twins(api, cast.creation(system), seed)
    twins.act("start", rolls=initiative(twins, lurker=False))
    SCENES[system, name](twins)


def initiative(twins, *, lurker=True):
    rolls = {f"{id}.initiative": {"total": 4 - n if twins.system == "fudge" else 20 - n} for n, id in enumerate(ORDER)}
    last = rolls.popitem()[1]
    return rolls | {Either(*(f"{id}.initiative" for id in LURKER)): last if lurker else Either(last, ABSENT)}


def track(twins):
    return twins.engine.system.tracks[0]


def let_the_lurker_in(twins):
    """From here on both twins have one, since its turns show as a wait for the GM."""
    adjust = {"type": "adjust", "actor": LURKER, "add": {track(twins): 1}}
    twins.write("/actions", Either(adjust, {"type": "join", "combatant": cast.lurker(twins.system)}))


def pass_until(twins, id):
    while twins.state["turn"] != half(id, 0):
        twins.act("pass", Either(*(fight.state["turn"] for fight in twins.fights)))


def attack(twins, actor, target, rolls=None, **fields):
    """One that must be answered."""
    type, total = ATTACK[twins.system], 2 if twins.system == "fudge" else 14
    twins.act(type, actor, target=target, rolls={type: {"total": total}} | (rolls or {}), **fields)


@scene()
def secrets_go_on_to_the_next_fight(twins):
    twins.act("adjust", "mask", set={"notes": Either("He is the duke.", "He is nobody.")})
    for fight in twins.fights:
        fight.projection("hp")
    twins.go_on({"keep": Either(*(list(fight.state["combatants"]) for fight in twins.fights))})
    twins.act("start", rolls=initiative(twins, lurker=False))
    ask_everything(twins, acting=False)


@scene()
def someone_hides_or_nobody_does(twins):
    ask_everything(twins)


@scene()
def notices_are_given_under_a_turn_deadline(twins):
    let_the_lurker_in(twins)
    for fight in twins.fights:
        ok(fight.api.request("PATCH", fight.path, json={"turn_deadline": 3600}))
    twins.act("remark", LURKER, note=Either("Psst.", "Boo!"), about=Either(1, 2))
    twins.act("set_orders", LURKER, orders=None)
    pass_until(twins, LURKER)
    for notice in ({"type": "set_orders", "orders": ""}, {"type": "concede"}, {"type": "remark", "note": "No."}):
        for body in (notice | {"actor": "hero"}, notice | {"actor": "lurker"}):
            twins.same("player", lambda seat, body=body: seat.post("/actions", body))
    ask_everything(twins, acting=False)


@scene("duel")
def only_someone_hidden_is_near(twins):
    let_the_lurker_in(twins)
    twins.act("pass", "hero")
    for id in ORDER[1:-1]:
        twins.act("step_out", id)
    twins.act("pass", LURKER)
    ask_everything(twins)


@scene()
def play_waits_for_someone_hidden(twins):
    let_the_lurker_in(twins)
    pass_until(twins, LURKER)
    ask_everything(twins)


@scene()
def an_attacker_is_hidden_again(twins):
    let_the_lurker_in(twins)
    pass_until(twins, LURKER)
    attack(twins, LURKER, "hero")
    twins.act("adjust", LURKER, set={"visibility": "hidden"})
    assert ok(twins.seats["player"][0].get("/choices"))["choices"], "the hero can still defend"
    ask_everything(twins)


@scene("palladium", "fudge")
def someone_hidden_is_attacked(twins):
    let_the_lurker_in(twins)
    twins.act("pass", "hero")
    attack(twins, "ogre", LURKER)
    ask_everything(twins)


@scene("duel")
def the_hero_is_locked_with_someone_hidden_again(twins):
    let_the_lurker_in(twins)
    pass_until(twins, LURKER)
    twins.act(Either("use_force", "step_in"), LURKER, target=Either(ABSENT, "hero"))
    pass_until(twins, LURKER)
    attack(twins, LURKER, "hero", {"damage": 1}, unarmed=True)
    twins.act("block", "hero", rolls={"block": 10})
    twins.act("roll_lock", LURKER, rolls={"lock": Either(3, 17)})
    twins.act("adjust", LURKER, set={"visibility": "hidden"})
    ask_everything(twins)


@scene("duel")
def someone_hidden_wins(twins):
    let_the_lurker_in(twins)
    twins.act("adjust", LURKER, set={"side": Either("north", "south")})
    for id in ("hero", "friend", "idler", "ogre", "mask"):
        twins.act("adjust", id, set={"hp": 0})
    twins.act("close")
    ask_everything(twins, acting=False)


@scene()
def a_veiled_foe_attacks(twins):
    let_the_lurker_in(twins)
    pass_until(twins, "mask")
    type, total = ATTACK[twins.system], 2 if twins.system == "fudge" else 14
    weapon = {} if twins.system == "duel" else {"weapon": WEAPON}
    twins.act(type, "mask", target="hero", rolls={type: {"total": Either(total, total - 1)}}, **weapon)
    if twins.system == "duel":
        pass_until(twins, "hero")
    ask_everything(twins)


@scene("palladium", "duel")
def damage_is_rolled_early(twins):
    twins.act("pass", "hero")
    let_the_lurker_in(twins)
    unarmed = {"unarmed": True} if twins.system == "duel" else {}
    attack(twins, "ogre", "hero", {"damage": Either(1, 4)}, entropy=Either("a", "b"), **unarmed)
    if twins.system == "duel":
        pass_until(twins, "hero")
    ask_everything(twins, acting=False)


@scene()
def the_gm_works_behind_a_veil_and_then_lifts_it(twins):
    twins.act("adjust", "friend", set={"notes": Either("a debtor", "a thief")})
    twins.act("adjust", "mask", add={track(twins): -1})
    twins.act("adjust", "mask", add={track(twins): Either(0, -2)}, note=Either("a curse", "poison"))
    for visibility in ("veiled", "hidden"):
        twins.act("adjust", "friend", set={"visibility": visibility})
        twins.act("adjust", "friend", add={track(twins): Either(-1, -2)})
        twins.act("adjust", "friend", add={track(twins): Either(1, 2)})
        twins.act("adjust", "friend", set={"visibility": "open"})
    let_the_lurker_in(twins)
    twins.write("/undo")
    twins.write("/dice/reveal")
    ask_everything(twins, acting=False)


@scene("palladium")
def the_gm_corrects_what_is_secret(twins):
    let_the_lurker_in(twins)
    first = twins.seq + 1
    pass_until(twins, "mask")
    twins.act("strike", "mask", target="hero", weapon=WEAPON, rolls={"strike": Either(14, 13)})
    strike = twins.seq
    for seat in twins.seats["player"]:
        seat.act("take_hit", "hero")
    twins.write("/amendments", {"record": strike + 1, "rolls": {"mask.damage": 3}})
    twins.write("/undo")
    twins.write("/amendments", {"record": strike, "rolls": {"strike": Either(16, 15), "damage": 2}})
    wound = {"type": "adjust", "actor": LURKER, "add": {"hp": Either(-1, -2)}, "note": Either("a trap", "a fall")}
    twins.write("/amendments", {"record": first, "before": [wound, wound | {"actor": "mask", "note": None}]})
    twins.write("/amendments", {"record": twins.fights[0].view["amendment"]["carried"][0]["to"], "actions": []})
    assert twins.fights[0].view["to_carry"]
    ask_everything(twins, acting=False)


@scene("duel")
def a_seat_tries_what_is_not_for_it(twins):
    for route, allowed in RIGHTS.items():
        method, path = route.split()
        if "player" not in allowed and path.startswith("/v1"):
            path = path.removeprefix("/v1")
            twins.same("player", lambda seat, m=method, p=path: seat.api.request(m, p.replace("{id}", seat.id)))


@scene()
def random_play(twins, steps=45):
    let_the_lurker_in(twins)
    for _ in range(steps):
        twins.write("/actions", next_action(twins))
        if "hero" in (twins.state["turn"], *(prompt["combatant"] for prompt in twins.state["prompts"])):
            ask_a_little(twins)
    ask_everything(twins)


def next_action(twins):
    """One that both twins allow, and that tests no sheet but the mask's."""
    if twins.state["prompts"] and (prompt := twins.state["prompts"][0])["kind"] == "roll":
        return next_roll(twins, prompt)
    ones, others = (ok(fight.get("/choices"))["choices"] for fight in twins.fights)
    pairs = [Either(one, _for_the_other(one)) for one in ones if _keeps_the_secrets(one)]
    pairs = [pair for pair in pairs if pair.other in others]
    kind = twins.rng.choice(sorted({pair.one["type"] for pair in pairs}))
    chosen = twins.rng.choice([pair for pair in pairs if pair.one["type"] == kind])
    return {"type": kind, "rolls": initiative(twins)} if kind == "next_round" else chosen


def next_roll(twins, prompt):
    """Never so high or low that the die itself would count."""
    id, purpose, dice = prompt["combatant"], prompt["purpose"], parse(prompt["formula"]).dice
    total = twins.rng.randint(sum(die[0] for die in dice) + 2, sum(die[-1] for die in dice) - 1)
    edge = id == "mask" and purpose not in cast.WITHOUT_EDGE
    actor = LURKER if id == LURKER.one else id
    return {"type": "roll", "actor": actor, "rolls": {purpose: {"total": Either(total, total - edge)}}}


def _keeps_the_secrets(choice):
    return choice["type"] == "pass" or not any(id in json.dumps(choice) for id in ("idler", LURKER.one))


def _for_the_other(choice):
    return json.loads(json.dumps(choice).replace(*LURKER).replace(*WEAPON))
