"""Each benchmark measures Fracas beside its baseline, in one run. `python -m benchmarks` runs them all."""
