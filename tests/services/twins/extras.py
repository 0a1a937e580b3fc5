"""Scenes of checks, effects, conditions, moves, the order, bots and the Force."""

from tests.services.twins.cast import LURKER
from tests.services.twins.questions import ask_a_little, ask_everything
from tests.services.twins.scenes import attack, let_the_lurker_in, pass_until, scene
from tests.services.twins.twins import Either

CURSE = Either("cursed", "doomed")


def effect(twins, targets, **fields):
    twins.act("effect", targets=targets, **{"name": "spell"} | fields)


@scene()
def the_gm_checks_and_curses_in_secret(twins):
    let_the_lurker_in(twins)
    twins.act("check", Either("hero", "friend"), name=Either("perception", "luck"), secret=True)
    ask_a_little(twins)
    twins.act("roll", rolls={"check": {"total": Either(1, 4)}})
    curse = {"name": CURSE, "secret": True, "modifiers": {"all": 1}, "turns": Either(3, 9)}
    effect(twins, ["hero"], name=CURSE, condition=curse)
    effect(twins, [Either("ogre", "friend")], condition={"name": CURSE, "secret": True})
    twins.act("end_condition", Either("ogre", "friend"), name=CURSE)
    effect(
        twins, [LURKER], name=Either("acid", "frost"), damage=Either(1, 2), condition={"name": Either("sore", "cold")}
    )
    effect(twins, ["ogre", LURKER], damage=1)
    effect(twins, ["mask"], condition={"name": "slowed", "modifiers": {"save": Either(-1, -2)}, "turns": Either(2, 5)})
    twins.act("check", "hero", name="luck", rolls={"check": {"total": 2}})
    pass_until(twins, "ogre")
    attack(twins, "ogre", "hero")
    ask_everything(twins, acting=False)


@scene()
def a_veiled_foe_casts_a_spell(twins):
    let_the_lurker_in(twins)
    spell = {"id": Either("hex", "jinx"), "spends": {"ppe": Either(1, 4)}}
    spell["effect"] = {"name": "spell", "condition": {"name": "slowed", "rounds": 2}}
    twins.act("adjust", "mask", set={"sheet.pools.ppe": Either(5, 9), "moves": [spell]})
    pass_until(twins, "mask")
    twins.act("use", "mask", move=spell["id"], targets=["hero"])
    twins.act("check", "mask", name="luck", under=Either(40, 60), rolls={"check": 7})
    effect(twins, ["mask"], heal=1)
    ask_everything(twins, acting=False)


@scene()
def the_gm_changes_the_order_and_a_bot_plays(twins):
    let_the_lurker_in(twins)
    others = ["ogre", "hero", "mask", "friend", "idler"]
    twins.act("reorder", order=Either([*others, LURKER], [LURKER, *others]))
    twins.act("reorder", turn=LURKER)
    ask_a_little(twins)
    twins.act("reorder", turn="ogre")
    twins.act("adjust", "idler", set={"side": "cult"})
    twins.write("/autoplay", {"combatants": ["ogre"]})
    assert twins.fights[0].log()[-1]["action"]["target"] == "mask", "the lurker is weaker, and the ogre cannot see it"
    ask_everything(twins, acting=False)


@scene("duel")
def a_veiled_foe_uses_the_force(twins):
    let_the_lurker_in(twins)
    power = {"id": Either("push", "choke"), "force": True, "effect": Either({"impose": ["pushed"]}, {"damage": "3D6"})}
    twins.act("adjust", "mask", set={"force_user": True, "modifiers.force": Either(0, 3), "moves": [power]})
    twins.act("adjust", "hero", set={"force_user": True})
    pass_until(twins, "mask")
    twins.act("use_force", "mask", target="hero", move=power["id"], rolls={"force": Either(12, 9)})
    pass_until(twins, "hero")
    ask_everything(twins, acting=False)
