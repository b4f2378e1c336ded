"""An operator's decisions about roles and companies. Each marks ads, and the publisher does the rest."""

from collections.abc import Collection
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet

from seam.messages.base import Invalid
from seam.names import MAX_NAME, name_key
from zones.core.capture.models import Ad, Board
from zones.core.db import CORE
from zones.core.roles.models import AdTraits, Company, CompanyAlias, Pin, Role
from zones.core.roles.names import BY_OPERATOR
from zones.core.roles.publisher import take_turn


@transaction.atomic(using=CORE)
def merge_roles(role_ids: Collection[str]) -> None:
    take_turn()
    ads = Ad.objects.filter(role__in=role_ids)
    if ads.values("role").distinct().count() < 2:
        raise Invalid("Choose at least two roles to merge.")
    _pin(ads)


@transaction.atomic(using=CORE)
def split_off(ad_ids: Collection[int]) -> None:
    """From each role that has some of these ads, make them a role of their own."""
    take_turn()
    rest = Ad.objects.filter(role__in=Ad.objects.filter(id__in=ad_ids).values("role")).exclude(id__in=ad_ids)
    role_ids = set(rest.values_list("role_id", flat=True))
    if not role_ids:
        raise Invalid("Choose some of a role's ads, and leave at least one with the role.")
    for role_id in role_ids:
        _pin(Ad.objects.filter(role=role_id, id__in=ad_ids))
        _pin(rest.filter(role=role_id))


@transaction.atomic(using=CORE)
def unpin_roles(role_ids: Collection[str]) -> None:
    """Hand the roles' ads back to the merge rule."""
    take_turn()
    Pin.objects.filter(ad__role__in=role_ids).delete()
    _mark(Ad.objects.filter(role__in=role_ids))


@transaction.atomic(using=CORE)
def merge_companies(*, keep: Company, others: Collection[Company]) -> None:
    """The others' names become aliases of `keep`."""
    take_turn()
    ids = [company.id for company in others if company != keep]
    _mark(_ads_of(ids))
    for model in (CompanyAlias, Board, Role, AdTraits):
        model._default_manager.filter(company_id__in=ids).update(company_id=keep.id)
    if Company.objects.filter(id__in=ids, opted_out=True).exists():
        Company.objects.filter(id=keep.id).update(opted_out=True)
    Company.objects.filter(id__in=ids).delete()


@transaction.atomic(using=CORE)
def add_alias(company: Company, name: str) -> None:
    """If the name is another company's, the two become one."""
    if not (key := name_key(name)):
        raise Invalid(f"“{name}” names no employer.")
    take_turn()
    alias, _ = CompanyAlias.objects.get_or_create(key=key, defaults={"name": name[:MAX_NAME], "company": company})
    merge_companies(keep=company, others=[alias.company])


@transaction.atomic(using=CORE)
def remove_alias(alias: CompanyAlias) -> None:
    """Ads under this name go to a company of their own."""
    if alias.key == name_key(alias.company.slug):
        raise Invalid(f"“{alias.name}” is this company's own name.")
    take_turn()
    _mark(_ads_of([alias.company_id]))
    alias.delete()


@transaction.atomic(using=CORE)
def rename_company(company: Company, name: str) -> None:
    take_turn()
    Company.objects.filter(id=company.id).update(name=name, name_rank=BY_OPERATOR)
    _mark(Ad.objects.filter(id__in=company.roles.values("lead_ad_id")))


@transaction.atomic(using=CORE)
def delete_unused_company(company: Company) -> None:
    """It stays if an ad or a board has come to bear its name."""
    take_turn()
    if not _ads_of([company.id]).exists():
        Company.objects.filter(id=company.id, roles=None, boards=None, opted_out=False).delete()


def _ads_of(company_ids: list[int]) -> QuerySet[Ad]:
    return Ad.objects.filter(id__in=AdTraits.objects.filter(company_id__in=company_ids).values("ad_id"))


def _pin(ads: QuerySet[Ad]) -> None:
    label = uuid4().hex
    pins = [Pin(ad_id=ad_id, label=label) for ad_id in ads.values_list("id", flat=True)]
    Pin.objects.bulk_create(pins, update_conflicts=True, update_fields=["label"], unique_fields=["ad"])
    _mark(ads)


def _mark(ads: QuerySet[Ad]) -> None:
    """As a backfill, since nothing changed in the market: nobody should be alerted to it."""
    ads.filter(pending=None).update(pending="backfill")
