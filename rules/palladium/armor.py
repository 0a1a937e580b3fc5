"""Where a blow lands: on worn armor, on natural armor, or on the body."""

from rules.palladium.state import Melee


def bouncing_ar(state: Melee) -> int | None:
    """The natural AR that the blow bounces off, if it does. Worn armor is met first."""
    natural_ar = state[state.blow.target].sheet.natural_ar
    return natural_ar if _below(state, natural_ar) and not _hits_armor(state) else None


def divide(state: Melee, damage: int) -> tuple[int, int]:
    """The damage that worn armor takes, and the damage that reaches the body."""
    if not _hits_armor(state):
        return 0, damage
    target = state[state.blow.target]
    absorbed = min(damage, target.armor_sdc or 0)
    overflows = state.options.armor_overflow and not _below(state, target.sheet.natural_ar)
    return absorbed, damage - absorbed if overflows else 0


def _hits_armor(state: Melee) -> bool:
    target = state[state.blow.target]
    return bool(target.armor_sdc and target.sheet.armor and _below(state, target.sheet.armor.ar))


def _below(state: Melee, ar: int | None) -> bool:
    """Option `ar_tie` says who wins a tie. No armor helps in a fall."""
    blow = state.blow
    if ar is None or blow.kind == "fall":
        return False
    return blow.total < ar or (blow.total == ar and state.options.ar_tie == "armor")
