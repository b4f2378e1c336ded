from django.db import models
from pgvector.django import HalfVectorField


class Encoder(models.Model):
    """A model that texts are embedded with. Vectors of two models are never compared."""

    name = models.TextField(unique=True)
    dimensions = models.PositiveSmallIntegerField(null=True)  # known once it has loaded
    followed_to = models.BigIntegerField(default=0)  # the log has no gaps, so a cursor skips nothing
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name


class TitleVector(models.Model):
    """Each distinct title is embedded once, however many roles have it."""

    encoder = models.ForeignKey(Encoder, on_delete=models.CASCADE, db_index=False)
    text = models.TextField()
    vector = HalfVectorField(null=True)  # null while it is due; `operations` gives each encoder its HNSW index
    occupation = models.CharField(max_length=20, blank=True, db_default="")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["encoder", "text"], name="one_vector_per_text"),)
        indexes = (models.Index(fields=["encoder", "id"], condition=models.Q(vector=None), name="titles_to_embed"),)

    def __str__(self) -> str:
        return self.text
