"""Which web pages may call the API."""

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware


def allow_origins(app: FastAPI, origins: list[str]) -> None:
    """Wraps the whole stack. `add_middleware` would go inside the layer that answers 500, and hide that answer."""
    build = app.build_middleware_stack
    app.build_middleware_stack = lambda: CORSMiddleware(  # type: ignore[method-assign]
        build(),
        allow_origins=origins,
        allow_methods=("GET", "POST", "PUT", "PATCH", "DELETE"),
        allow_headers=("Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID", "Prefer"),
        allow_private_network=True,  # A browser may ask this before a public page calls a home machine.
        expose_headers=("Idempotent-Replayed", "Retry-After", "Content-Disposition", "Date"),
        max_age=7200,
    )
