"""No zone's code queries another's database, except through the dispatcher."""

from itertools import product

import pytest
from celery import shared_task
from django.contrib.auth.models import User
from django.db import connections
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver, path

from config.db.base import WrongZone
from config.stores import ZONE_OF_ALIAS, ZONES
from config.zoning import in_zone, zone_of
from seam import dispatch
from seam.messages.base import Request
from seam.messages.lanes import GetBacklog


class CountOperators(Request[int], frozen=True):
    operation = "count_operators"


def belonging_to(zone):
    def place(function):
        function.__module__ = f"zones.{zone}.example"
        return function

    return place


@belonging_to("jobcache_app")
def trespassing(request):
    return HttpResponse(User.objects.count())


@belonging_to("jobcache_app")
def asking(request):
    return HttpResponse(dispatch.Caller("example")(CountOperators()))


urlpatterns = [path("trespassing", trespassing), path("asking", asking)]


@pytest.mark.parametrize(("zone", "alias"), list(product([*ZONES, "web"], ZONE_OF_ALIAS)))
def test_a_zone_gets_a_cursor_on_its_own_database_alone(databases, zone, alias):
    with in_zone(zone):
        if ZONE_OF_ALIAS[alias] == zone:
            connections[alias].cursor().execute("SELECT 1")
        else:
            with pytest.raises(WrongZone):
                connections[alias].cursor()


@pytest.mark.urls(__name__)
def test_an_edges_view_reaches_core_through_the_dispatcher_only(databases, client):
    dispatch.register("core", CountOperators, lambda request: User.objects.count())
    dispatch.admit("example", "credential", [CountOperators.operation], holders=["jobcache_app"])
    User.objects.create(username="ada")
    assert client.get("/asking").text == "1"
    with pytest.raises(WrongZone):
        client.get("/trespassing")
    assert dispatch.current_zone.get() is None


def test_a_request_that_only_reads_cannot_write(databases):
    dispatch.register("core", CountOperators, lambda request: User.objects.create(username="ada").pk)
    dispatch.admit("example", "credential", [CountOperators.operation])
    with pytest.raises(WrongZone, match="only reads"):
        dispatch.Caller("example")(CountOperators())
    assert not User.objects.exists()


@pytest.mark.parametrize("zone", ["jobcache_app", "careervector", "web"])
def test_no_edge_can_call_by_a_workers_name(databases, zone):
    worker = dispatch.Caller("facts_worker", "careervector")
    with in_zone("core"):
        worker(GetBacklog())
    with in_zone(zone), pytest.raises(dispatch.NotAllowed):
        worker(GetBacklog())


def test_a_task_is_held_to_its_zone(databases):
    def task_of(zone):
        @shared_task(name=f"example.{zone}")
        @belonging_to(zone)
        def count_operators():
            return User.objects.count()

        return count_operators

    assert task_of("core")() == 0
    with pytest.raises(WrongZone):
        task_of("careervector")()


def test_every_public_view_is_held_to_an_edge():
    def views(patterns):
        for pattern in patterns:
            if not isinstance(pattern, URLResolver):
                yield pattern.callback
            elif pattern.app_name != "admin":
                yield from views(pattern.url_patterns)

    modules = {view.__module__ for view in views(get_resolver().url_patterns)}
    assert {module for module in modules if zone_of(module) in (None, "core")} == {"config.health", "config.metrics"}
