"""What is learned of a person. It all comes from their own facts, and goes with their participant."""

from django.db import models
from pgvector.django import HalfVectorField

from zones.core.lanes.models import Participant


class Person(models.Model):
    participant = models.OneToOneField(Participant, models.CASCADE, primary_key=True, related_name="person")
    vector = HalfVectorField(null=True)  # among the title vectors; null with no model, or no title to go on
    space = models.TextField(blank=True)  # the model that `vector` belongs to
    relearn_at = models.DateTimeField(db_index=True)  # feedback fades, and a model may have been loading
    corpus = models.BigIntegerField()  # the version that the last list was made from
    listed = models.BigIntegerField()  # that list's order: microseconds since 1970


class RoleEdge(models.Model):
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="role_edges")
    role_id = models.CharField(max_length=16)
    kind = models.CharField(max_length=10)  # the interaction that says most
    weight = models.FloatField()  # negative for a dismissal


class SkillEdge(models.Model):
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="skill_edges")
    skill_id = models.TextField()
    held = models.FloatField()  # 1 for a skill of the person's, less for one that theirs imply
    liked = models.FloatField()  # from feedback on the roles that ask for it; negative for dismissals
