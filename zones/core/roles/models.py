from functools import cached_property

from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVector
from django.db import models

from seam.messages.roles import RoleCard
from zones.core.packing import unpack

TITLE_WORDS = SearchVector("title", config="simple")


class Company(models.Model):
    slug = models.CharField(max_length=200, unique=True)
    name = models.TextField()
    # How well the name is spelled; a better spelling replaces it.
    name_rank = models.SmallIntegerField(default=0, editable=False)
    opted_out = models.BooleanField(db_default=False, default=False, editable=False)  # its boards are not captured

    class Meta:
        verbose_name_plural = "companies"

    def __str__(self) -> str:
        return self.name


class CompanyAlias(models.Model):
    """One name of a company. Spellings of one name share a key."""

    key = models.CharField(max_length=200, unique=True, editable=False)
    name = models.TextField()
    company = models.ForeignKey(Company, on_delete=models.CASCADE, related_name="aliases")

    class Meta:
        verbose_name_plural = "company aliases"

    def __str__(self) -> str:
        return self.name


class Role(models.Model):
    id = models.CharField(primary_key=True, max_length=16)
    title = models.TextField()
    company = models.ForeignKey(Company, null=True, on_delete=models.PROTECT, related_name="roles")
    packed_card = models.BinaryField()  # a RoleCard
    lead_ad_id = models.BigIntegerField(null=True)  # the ad whose text the role shows
    merged_into = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="+")
    merged_at = models.DateTimeField(null=True)
    text_hash = models.BigIntegerField(db_default=0)  # of its ads' texts, which are all searched
    first_publication = models.BigIntegerField(db_default=0)  # in a merge, the oldest role keeps its id

    class Meta:
        indexes = (GinIndex(TITLE_WORDS, name="role_title_words"),)  # for the admin console's search

    def __str__(self) -> str:
        return self.title

    @cached_property
    def card(self) -> RoleCard:
        return unpack(self.packed_card, RoleCard)


class AdTraits(models.Model):
    """What merging knows of a published ad. The publisher alone writes and deletes these, so none has a foreign key."""

    ad_id = models.BigIntegerField(primary_key=True)
    company_id = models.BigIntegerField(null=True, db_index=True)
    encoded = models.BinaryField()  # a Traits


class MergeKey(models.Model):
    """Only ads that share a key are compared."""

    pk = models.CompositePrimaryKey("key", "ad_id")
    key = models.BigIntegerField()
    ad_id = models.BigIntegerField()


class Pin(models.Model):
    """An operator's decision: ads with one label stay together, and ads with different labels stay apart."""

    ad = models.OneToOneField("core.Ad", primary_key=True, on_delete=models.CASCADE, related_name="pin")
    label = models.CharField(max_length=32, db_index=True)


class Publication(models.Model):
    """One numbered batch of the log. The last number is the corpus version."""

    number = models.BigIntegerField(primary_key=True)
    published_at = models.DateTimeField()


class RoleChange(models.Model):
    publication = models.ForeignKey(Publication, on_delete=models.PROTECT, related_name="changes")
    role_id = models.CharField(max_length=16, db_index=True)  # no foreign key: the log outlives a removed role
    kind = models.CharField(max_length=10)  # a ChangeKind
    merged_into = models.CharField(max_length=16, blank=True, db_default="")
    backfill = models.BooleanField()
