"""Fictional ads for the tests of merging, and a short way to publish them."""

from datetime import UTC, datetime, timedelta

from zones.core.capture.intake import store_ads
from zones.core.capture.models import Ad, Dataset
from zones.core.reading.types import RawAd
from zones.core.roles.models import RoleChange
from zones.core.roles.publisher import publish

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)

ABOUT = (
    "Larkspur builds and runs the cold stores that keep harvests fresh between the field and the shop. From one shed "
    "beside a river we have grown to forty sites, and growers in nine countries trust us with their whole season. "
    "People stay here for years, because the work is steady and a good idea is tried within the week."
)
PERKS = (
    "Thirty days of holiday, with a further day for each year that you stay",
    "A hot lunch on every working day, cooked from what our growers send us",
    "A bicycle, and a dry place to leave it while you are at work",
)
JOBS = {
    "billing": (
        "Design the services that turn pallet movements into invoices, written in Python on PostgreSQL",
        "Reconcile each night's ledger with the bank, and trace any difference to its cause",
        "Talk with accountants about late payers, and give them tools that shorten the chase",
        "Review your colleagues' changes, and keep the release train running twice a week",
    ),
    "sensors": (
        "Write firmware in Rust for the probes that watch temperature and humidity in every chamber",
        "Bring up new circuit boards on the bench, with an oscilloscope and plenty of patience",
        "Make a battery last five winters inside a freezer, and prove it before we ship",
        "Visit sites to learn why a radio that works in the lab falls silent among apples",
    ),
    "routes": (
        "Plan the rounds of two hundred lorries so that none waits at a closed gate",
        "Model traffic, weather and ripeness, and explain the model to a doubtful dispatcher",
        "Measure how far each plan strayed from the day that followed, and close the gap",
        "Keep the maps honest when a bridge shuts or a depot changes its hours",
    ),
}


def html(duties, extra=""):
    def items(lines):
        return "<ul>" + "".join(f"<li>{line}</li>" for line in lines) + "</ul>"

    return f"<h2>About us</h2><p>{ABOUT}</p><h2>Your role</h2>{items(duties)}<p>{extra}</p><h2>Perks</h2>{items(PERKS)}"


def markdown(duties):
    def items(lines):
        return "\n".join(f"* {line}" for line in lines)

    return f"**About us**\n\n{ABOUT}\n\n**Your role**\n\n{items(duties)}\n\n**Perks**\n\n{items(PERKS)}"


def ad(source_id="1", job="billing", extra="", **fields):
    defaults = {
        "title": "Software Engineer",
        "company": "Larkspur",
        "location": "Leeds, UK",
        "source": "greenhouse",
        "description": html(JOBS[job], extra),
    }
    return RawAd(source_id=str(source_id), **defaults | fields)


def on(day):
    return NOON + timedelta(days=day)


def put(*raws, day=0, dataset="ads"):
    store_ads(Dataset.objects.get_or_create(name=dataset)[0], raws, now=on(day))
    return publish(now=on(day))


def stored(source_id):
    return next(found for found in Ad.objects.all() if found.raw.source_id == str(source_id))


def role_of(source_id):
    return stored(source_id).role_id


def groups():
    found = {}
    for one in Ad.objects.all():
        found.setdefault(one.role_id, []).append(one.raw.source_id)
    return sorted(map(sorted, found.values()))


def last_batch():
    changes = list(RoleChange.objects.order_by("publication_id"))
    return {change.role_id: change for change in changes if change.publication_id == changes[-1].publication_id}
