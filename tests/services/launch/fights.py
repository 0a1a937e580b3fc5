"""The least that shows a service at work."""

FIGHTERS = [{"id": name.lower(), "name": name, "hp": 20} for name in ("Kara", "Ogre")]


def start_a_fight(service):
    """Gives its path. Raises unless the API, Redis and a worker have each done their part."""
    with service.client() as client:
        created = client.post("/v1/encounters", json={"system": "palladium", "dice": "server", "combatants": FIGHTERS})
        assert created.status_code == 201, created.text
        path = f"/v1/encounters/{created.json()['id']}"
        seq = client.post(f"{path}/actions", json={"type": "start"}).raise_for_status().json()["seq"]
        # Each try waits a few seconds, and a worker that has just been started may need longer.
        assert any(client.get(f"{path}/projections/hp?min_seq={seq}").json().get("seq") == seq for _ in range(10))
    return path


def status_of(service, path):
    with service.client() as client:
        return client.get(path).raise_for_status().json()["state"]["status"]
