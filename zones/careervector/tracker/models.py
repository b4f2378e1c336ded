from functools import cached_property

import msgspec
from django.db import models
from django.db.models import Exists, OuterRef, Q

from seam.messages.roles import RoleDetail
from web.labels import job_label
from zones.careervector.feeds import PrivateFeed
from zones.careervector.resumes.models import Resume
from zones.careervector.tracker.types import Step, Terms
from zones.careervector.workspaces.models import Workspace


class Jobs(models.QuerySet["Job"]):
    def of_role(self, role_id: str) -> Jobs:
        return self.filter(Q(role_id=role_id) | Q(current_role_id=role_id))

    def like(self, job: Job) -> Jobs:
        """Those with the same role, link, or employer and title."""
        keys = {name: key for name in ("current_role_id", "url_key", "name_key") if (key := getattr(job, name))}
        return self.filter(Q(pk=job.pk, **keys, _connector=Q.OR))

    def with_reminder_flag(self) -> Jobs:
        return self.annotate(has_reminders=Exists(Reminder.objects.filter(job=OuterRef("pk"))))


class Job(models.Model):
    """A saved role, or a job from elsewhere."""

    TEXTS = ("title", "company", "location", "pay", "url", "description", "notes")

    workspace = models.ForeignKey(Workspace, models.DB_CASCADE, related_name="jobs")
    key = models.CharField(max_length=17)  # its id in addresses and files
    role_id = models.CharField(max_length=16, blank=True)  # as it was saved
    current_role_id = models.CharField(max_length=16, blank=True)  # after merges
    title = models.TextField()
    company = models.TextField(blank=True)
    location = models.TextField(blank=True)
    pay = models.TextField(blank=True)
    url = models.TextField(blank=True)
    description = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    name_key = models.CharField(max_length=34, blank=True)
    url_key = models.CharField(max_length=34, blank=True)
    resume = models.ForeignKey(Resume, models.DB_SET_NULL, null=True, related_name="+")
    resume_name = models.TextField(blank=True)  # outlives the résumé
    saved_on = models.DateField()
    changed_at = models.DateTimeField()
    # As JSON text, which msgspec reads several times faster than a JSONField is read.
    steps_json = models.TextField(default="[]")
    seen_json = models.TextField(default="null")  # the role's terms when saved, or when its news was dismissed

    objects = Jobs.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("workspace", "key"), name="one_job_a_key"),)

    def __str__(self) -> str:
        return job_label(self.title, self.company)

    def follow(self, heir: str) -> None:
        """Note the role that stands for its own today."""
        if heir != self.current_role_id:
            self.current_role_id = heir
            Job.objects.filter(pk=self.pk).update(current_role_id=heir)

    @property
    def role_ids(self) -> set[str]:
        return {self.role_id, self.current_role_id} - {""}

    @property
    def is_bare(self) -> bool:
        """Whether the person has added nothing to it. Needs `with_reminder_flag`."""
        return not (self.steps or self.notes or vars(self)["has_reminders"])

    @cached_property
    def steps(self) -> list[Step]:
        return msgspec.json.decode(self.steps_json, type=list[Step])

    def set_steps(self, steps: list[Step]) -> None:
        self.steps, self.steps_json = steps, msgspec.json.encode(steps).decode()

    @property
    def seen(self) -> Terms | None:
        return None if self.seen_json == "null" else msgspec.json.decode(self.seen_json, type=Terms)

    def set_seen(self, terms: Terms | None) -> None:
        self.seen_json = msgspec.json.encode(terms).decode()


class FrozenAd(models.Model):
    job = models.OneToOneField(Job, models.DB_CASCADE, primary_key=True, related_name="ad")
    detail = models.TextField()  # a RoleDetail, as JSON

    def __str__(self) -> str:
        return f"Ad of job {self.pk}"

    @classmethod
    def of(cls, job: Job, ad: RoleDetail) -> FrozenAd:
        return cls(job=job, detail=msgspec.json.encode(ad).decode())


class Reminder(models.Model):
    workspace = models.ForeignKey(Workspace, models.DB_CASCADE, related_name="reminders")
    job = models.ForeignKey(Job, models.DB_CASCADE, related_name="reminders")
    on = models.DateField()
    time = models.TimeField(null=True)
    text = models.TextField()
    done = models.BooleanField(default=False)

    class Meta:
        ordering = ("on", "time", "id")

    def __str__(self) -> str:
        return f"Reminder {self.pk}"


class CalendarFeed(PrivateFeed):
    PATH = "/w/calendar/{}.ics"

    def __str__(self) -> str:
        return "Calendar feed"
