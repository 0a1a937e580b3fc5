"""The verifier: what a file alone can prove about a fight."""
