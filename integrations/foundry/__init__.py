"""The module for Foundry VTT. It runs in the browser, and Fracas only serves it."""
