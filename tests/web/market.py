"""A few fictional ads, for tests that go through the whole product."""

import json
from io import StringIO

from django.core.management import call_command

MARKUP = '<img src=x onerror="alert(1)">'


def ad(number, title, company, location, description, **fields):
    url = f"https://jobs.example.org/{number}"
    return {"title": title, "company": company, "location": location, "description": description, "url": url} | fields


ADS = [
    ad(
        1, "Senior Data Engineer", "Larkspur Freight", "Berlin, Germany",
        "<p>You will build the pipelines behind our routing.</p><h2>Requirements</h2>"
        "<ul><li>5+ years of experience with Python and SQL</li><li>Experience running Kubernetes</li></ul>"
        "<p>The salary is €80,000 - €95,000 per year.</p>",
        workplace="hybrid",
    ),
    ad(
        2, "Data Engineer", "Tidewater Clinics", "Austin, TX",
        "<p>Keep our warehouse of patient records fast.</p><h2>Requirements</h2><ul><li>SQL and Snowflake</li></ul>",
        workplace="remote", salary_min=120000, salary_max=140000, salary_currency="USD", salary_period="year",
    ),
    ad(3, "Pastry Chef", "Maison Verte", "Lyon, France", "<p>Lead the morning bake in a busy kitchen.</p>"),
    ad(
        4, "=2+5 Gardener &lt;script&gt;alert(1)&lt;/script&gt;", "@Hedges & Co", "Leeds, UK",
        "<p>Trim hedges, and type &lt;img src=x onerror=\"alert(1)&quot;&gt; into our log as a gardener would.</p>",
    ),
]  # fmt: skip


def import_ads(folder, ads=ADS):
    """As two datasets, so that every filter is offered."""
    paths = [folder / "first.jsonl", folder / "rest.jsonl"]
    for path, part in zip(paths, (ads[:1], ads[1:]), strict=True):
        path.write_text("\n".join(map(json.dumps, part)))
    call_command("import_ads", *map(str, paths), stdout=StringIO(), stderr=StringIO())
