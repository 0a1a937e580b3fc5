"""Reading `/metrics` as Prometheus does."""

from prometheus_client.parser import text_string_to_metric_families


class Scrape:
    def __init__(self, response):
        assert response.status_code == 200, response.text
        self.families = list(text_string_to_metric_families(response.text))
        self.samples = [sample for family in self.families for sample in family.samples]

    def __call__(self, name, **labels):
        """The sum of the series that have these labels, or None if there are none."""
        found = [s.value for s in self.samples if s.name == f"fracas_{name}" and labels.items() <= s.labels.items()]
        return sum(found) if found else None
