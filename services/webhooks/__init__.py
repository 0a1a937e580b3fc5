"""Webhooks: each record, posted in order to whoever asked for it."""
