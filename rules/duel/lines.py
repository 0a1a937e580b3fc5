"""How a duel is told."""

from collections.abc import Mapping

from events.common import Event
from events.duel import events as e

_ATTACKS = (
    "{actor} [{?kind=melee}strikes at][{?kind=shot}shoots at][{?kind=disarm}tries to disarm]"
    "[{?kind=knockdown}tries to knock down][{?kind=restrain}tries to restrain]"
    "[{?kind=force}turns the Force on] [{targets}][{!targets}someone]"
    "[ ({weapon})][{!weapon}{!kind=force} (unarmed)][, using {move}]: {score}."
)
_ATTACK = (
    "{attacker}'s [{?kind=melee}blow][{?kind=shot}shot][{?kind=disarm}disarm][{?kind=knockdown}knockdown]"
    "[{?kind=restrain}restraint][{?kind=force}Force attack]"
)

LINES: Mapping[type[Event], str] = {
    e.AttackMade: _ATTACKS + "[{!weapon}{!kind=force} The damage die shows {damage}.]",
    e.AttackMissed: (
        _ATTACKS + " It misses[{?why=blaster}, as a blaster does on a 1][{?why=cover}: semi cover stops 13 or less]."
    ),
    e.DefenseRolled: (
        "{actor} tries to [{!defense=force_block}{defense}][{?defense=force_block}block with the Force]: {score}."
    ),
    e.AttackStopped: (
        "{defender} [{?how=blocked}blocks][{?how=avoided}avoids][{?how=resisted}resists] "
        + _ATTACK
        + " of {score}[{?how=resisted}, which needed a 20]."
    ),
    e.AttackLanded: (
        _ATTACK + " of {score} lands on {defender}[{?defense=none}, unanswered]"
        "[{?defense=useless}, whose defense cannot stop ]"
        "[{?defense=useless}{?kind=shot}such a shot][{?defense=useless}{?kind=force}the Force]."
    ),
    e.AttackLapsed: (
        _ATTACK + " comes to nothing[{?why=target_down}: {defender} is already down]"
        "[{?why=no_weapon}: {defender} has no weapon in hand][{?why=already_held}: {defender} is already held]"
        "[{?why=no_grip}: {attacker} can no longer take hold]."
    ),
    e.LockFormed: "{defender}'s block ties " + _ATTACK + " at {score}: they are locked.",
    e.LockRolled: "{actor} strains in the lock: {roll}.",
    e.LockTied: "{attacker} and {defender} tie for the [{?ties=2}second][{?ties=3}third] time.",
    e.LockEnded: "[{winner} wins the lock][{!winner}The lock between {attacker} and {defender} ends with no damage].",
    e.DamageTaken: "{combatant} takes[ {damage}][{?damage=0} no] damage[ ({working})][: HP {hp}].",
    e.Healed: "{combatant} is healed[: HP {hp}].",
    e.Disarmed: "{combatant} is disarmed[, and drops the {weapon}].",
    e.WeaponReadied: "{combatant} [{?recovered}recovers][{!recovered}readies] a weapon[: {weapon}].",
    e.WeaponRemoved: "{combatant} no longer has the {weapon}.",
    e.PostureChanged: "{combatant} [{?prone}is knocked down][{!prone}stands up].",
    e.CoverChanged: "{combatant} [{?cover=none}leaves cover][{!cover=none}takes {cover} cover].",
    e.AllEngaged: "Everyone is in melee range.",
    e.RangeChanged: "{actor} [{?in_range}closes with][{!in_range}gets out of range of] {other}.",
    e.Disengaged: "{actor} is now out of everyone's range.",
    e.HoldContested: "{held}'s next escape will be against {holder}'s roll.",
    e.EscapeTried: (
        "{actor} tries to escape: {roll}, against [{?contested}{holder}'s roll of][{!contested}a hold of] {against}. "
        "[{?escaped}The hold breaks][{!escaped}The hold stays]."
    ),
    e.ForceUsed: "{actor} uses the Force.",
    e.ActionLost: "{actor}, now {why}, loses the {part}.",
}
