"""From records to moments: the state, its stats and its deadlines."""
