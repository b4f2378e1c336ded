from django.db import models


class Company(models.Model):
    slug = models.CharField(max_length=200, unique=True)
    name = models.TextField()

    class Meta:
        verbose_name_plural = "companies"

    def __str__(self) -> str:
        return self.name


class Role(models.Model):
    id = models.CharField(primary_key=True, max_length=16)
    title = models.TextField()
    company = models.ForeignKey(Company, null=True, on_delete=models.PROTECT, related_name="roles")
    packed_card = models.BinaryField()  # a RoleCard
    lead_ad_id = models.BigIntegerField(null=True)  # the ad whose text the role shows
    merged_into = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.title


class Publication(models.Model):
    """One numbered batch of the log. The last number is the corpus version."""

    number = models.BigIntegerField(primary_key=True)
    published_at = models.DateTimeField()


class RoleChange(models.Model):
    publication = models.ForeignKey(Publication, on_delete=models.PROTECT, related_name="changes")
    role_id = models.CharField(max_length=16)  # no foreign key: the log outlives a removed role
    kind = models.CharField(max_length=10)  # a ChangeKind
    merged_into = models.CharField(max_length=16, blank=True, db_default="")
    backfill = models.BooleanField()
