from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from zones.careervector.alerts.sending import warn_of_deletions
from zones.careervector.privacy.operations import expire
from zones.careervector.workspaces.models import Workspace


def leave_alone(days):
    Workspace.objects.update(last_active_at=timezone.now() - timedelta(days=days))


@pytest.mark.usefixtures("confirmed")
def test_someone_who_only_reads_alerts_is_warned_three_times_before_the_deletion(outbox):
    leave_alone(0)
    warned_on = []
    for day in range(330, 365):
        warn_of_deletions(now=timezone.now() + timedelta(days=day))
        warned_on += [day] * (len(outbox) - len(warned_on))
    assert warned_on == [335, 345, 355]
    assert "will be deleted on" in outbox[0].subject
    assert "/w/" in outbox[0].body


def test_an_unconfirmed_address_is_not_warned(alerts, outbox):
    alerts.add("email", "stranger@example.org")
    leave_alone(350)
    warn_of_deletions(now=timezone.now())
    assert [mail.subject for mail in outbox] == ["Confirm your address for CareerVector alerts"]


def test_the_feed_warns_too(alerts):
    (address,) = alerts.call("post", "/feed", status=201).values()
    assert b"will be deleted" not in Client().get(address).content
    leave_alone(350)
    assert b"will be deleted" in Client().get(address).content


def test_a_site_that_was_off_for_a_year_leaves_time_to_open_the_workspace(workspace, workers):
    workers.run()
    workers.wake(days=400)
    expire(now=workers.now)
    assert Workspace.objects.exists()
    workers.run(hours=3)
    expire(now=workers.now)
    assert not Workspace.objects.exists()
