from django.db import models

READING_STEPS = ("skills", "places", "dates", "facts")
STEPS = (*READING_STEPS, "roles", "embeddings", "index")


class Backfill(models.Model):
    """One step, run again over what is stored."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"
        FAILED = "failed"

    step = models.CharField(max_length=10, choices=[(step, step) for step in (*STEPS, "all")])
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    stage = models.CharField(max_length=10, blank=True)  # what is being counted
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    regrouped_to = models.BigIntegerField(default=0)  # the last ad whose role was decided again
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["step"], condition=models.Q(state="waiting"), name="one_waiting_backfill"),
        )

    def __str__(self) -> str:
        return f"Backfill of {self.step}"
