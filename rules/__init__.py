"""The pure core: dice, what all systems share, and each rule system. No I/O, clock or randomness."""
