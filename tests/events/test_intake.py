from events.intake import has_new_only_checks
from rules.registry import ENGINES


def test_only_the_actions_that_hold_a_formula_however_deep_are_checked_as_new_input():
    actions = ENGINES["palladium"].actions
    checked = {name for name, action in actions.items() if has_new_only_checks(action)}
    assert checked == {"join", "join_roster", "check", "effect", "fall"}
