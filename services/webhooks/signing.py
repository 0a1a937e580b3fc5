"""Secrets and signatures, as Standard Webhooks specifies them."""

import base64
import hmac
import secrets

PREFIX = "whsec_"


def new_secret() -> str:
    return PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def signed_headers(secret: str, id: str, timestamp: int, body: bytes) -> dict[str, str]:
    signature = hmac.digest(
        base64.b64decode(secret.removeprefix(PREFIX)), f"{id}.{timestamp}.".encode() + body, "sha256"
    )
    return {
        "webhook-id": id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": "v1," + base64.b64encode(signature).decode(),
    }
