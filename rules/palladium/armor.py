"""Where a blow lands: on worn armor, on natural armor, or on the body."""

from rules.palladium.state import Melee


def bouncing_ar(state: Melee) -> int | None:
    """The natural AR that the blow bounces off, if it does. Worn armor is met first, and mega-damage ignores it."""
    natural_ar = state[state.blow.target].sheet.natural_ar
    if state.blow.mega or hits_mega_armor(state) or _hits_armor(state):
        return None
    return natural_ar if _below(state, natural_ar) else None


def divide(state: Melee, damage: int) -> tuple[int, int]:
    """Of ordinary damage: what ordinary worn armor takes, and what reaches the body."""
    if not _hits_armor(state):
        return 0, damage
    target = state[state.blow.target]
    absorbed = min(damage, target.armor_sdc or 0)
    overflows = state.options.armor_overflow and not _below(state, target.sheet.natural_ar)
    return absorbed, damage - absorbed if overflows else 0


def hits_mega_armor(state: Melee) -> bool:
    """It has no AR: while it lasts, it meets every strike."""
    return bool(state[state.blow.target].armor_mdc) and state.blow.kind != "fall"


def _hits_armor(state: Melee) -> bool:
    target = state[state.blow.target]
    return bool(target.armor_sdc and target.sheet.armor and _below(state, target.sheet.armor.ar))


def _below(state: Melee, ar: int | None) -> bool:
    """Option `ar_tie` says who wins a tie. No armor helps in a fall."""
    blow = state.blow
    if ar is None or blow.kind == "fall":
        return False
    return blow.total < ar or (blow.total == ar and state.options.ar_tie == "armor")
