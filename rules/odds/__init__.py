"""Exact chances, from running the rules themselves over the possible dice. `docs/odds.md` explains them."""
