"""How each outcome is told, in the template language of `projections.views.narration`."""

from collections.abc import Mapping

from events.common import Event
from events.palladium import outcomes as e

_ATTACK = (
    "{actor} [{!ranged}strikes][{?ranged}shoots][{?returned} back at] {target}"
    "[ with {weapon}][{!weapon} bare-handed][ and {second_weapon}][ ({move})]: {roll}"
)
_AGAINST = "{roll} against {against}[{?needed_20}, needing a natural 20]"
_LOSSES = (
    "[{?scaled=down} Against MDC, only each full 100 counts.]"
    "[ {target}'s armor takes {armor_mdc_lost} ({armor_mdc} MDC left).]"
    "[{!armor_mdc} {target}'s armor takes {armor_mdc_lost} and is destroyed.]"
    "[{?scaled=up} Against SDC and hit points, each point is 100.]"
    "[ {target}'s armor takes {armor_lost} ({armor_sdc} left).]"
    "[{!armor_sdc} {target}'s armor takes {armor_lost} and is destroyed.]"
    "[ {target} loses {sdc_lost} SDC ({sdc} left).][{!sdc} {target} loses {sdc_lost} SDC (none left).]"
    "[ {target} loses {hp_lost} HP (now {hp}).][{!hp} {target} loses {hp_lost} HP (now 0).]"
    "[ {target} loses {mdc_lost} MDC (now {mdc}).][{!mdc} {target} loses {mdc_lost} MDC (now 0).]"
)

LINES: Mapping[type[Event], str] = {
    e.AttackBorrowed: "{combatant} borrows an attack from the next round ({attacks_borrowed} so far).",
    e.GuardChanged: "[{?off_guard}{combatant} cannot parry until their next turn.]",
    e.ArmorChanged: (
        "[{combatant} now wears armor with {armor_sdc} SDC.][{combatant} now wears armor with {armor_mdc} MDC.]"
    ),
    e.BodyChanged: "[{combatant} now has {mdc} MDC.][{!mdc}{combatant} now has {hp} HP.]",
    e.TurnGivenUp: "{combatant} gives up their next turn.",
    e.TurnSkipped: "{combatant}'s turn is skipped, as it went on a dodge.",
    e.Acted: "{actor} takes an action.",
    e.Missed: _ATTACK + "[{?fumble}, a natural 1]. It misses.",
    e.Struck: _ATTACK + "[{?critical}, a critical].",
    e.Fell: "{actor} falls[, for {damage}][{?mega} M.D].",
    e.Defended: (
        "{actor} tries to [{!defense=auto_dodge}{defense}][{?defense=auto_dodge}dodge automatically]"
        "[ with {weapon}][{?defense=parry}{!weapon} bare-handed]: "
        + _AGAINST
        + "[{?natural_20}{!needed_20}, a natural 20]. "
        "The blow [{?stopped}is stopped][{!stopped}gets through]."
    ),
    e.RolledWithPunch: ("{actor} tries to roll with it: " + _AGAINST + ". The damage is [{!halved}not ]halved."),
    e.HitTaken: "{actor} [{?forced}cannot][{!forced}does not] [{?at=defend}defend][{?at=impact}roll with it].",
    e.Bounced: "The blow bounces off {target}['s natural AR of {natural_ar}].",
    e.Damaged: (
        "[{!fall}{?actor}{actor} hits {target}][{!fall}{!actor}{target} is hit][{?fall}{target} hits the ground]"
        "[{!mega} for {damage} damage][{?mega} for {damage} mega-damage]." + _LOSSES
    ),
    e.Hurt: "{target} is hit[{!mega} for {damage} damage][{?mega} for {damage} mega-damage]." + _LOSSES,
    e.Healed: (
        "{combatant} is healed.[ {combatant} regains {hp_gained} HP (now {hp}).]"
        "[{!hp} {combatant} regains {hp_gained} HP (now 0).][ {combatant} regains {sdc_gained} SDC (now {sdc}).]"
        "[ {combatant} regains {mdc_gained} MDC (now {mdc}).][{!mdc} {combatant} regains {mdc_gained} MDC (now 0).]"
    ),
    e.BlowLapsed: "What was about to hit {target} comes to nothing.",
    e.HoldRenewed: "{actor} keeps the hold: {roll}.",
    e.EscapeTried: (
        "{actor} tries to break free of {holder}: {roll} against {against}[{?natural_20}, a natural 20]. "
        "The hold [{?freed}breaks][{!freed}stays]."
    ),
}
