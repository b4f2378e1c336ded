from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

SOURCE_NAMES = {"esco": "ESCO", "onet": "O*NET", "stackoverflow": "Stack Overflow", "wikidata": "Wikidata"}
ORIGIN_NAMES = {"seed": "Seed", **SOURCE_NAMES, "operator": "Operator"}

# An alias that matches as long as its skill is in use.
MATCHABLE = Q(pinned=True) | Q(pinned=None, trusted=True)


def _texts() -> ArrayField:
    return ArrayField(models.TextField(), default=list, blank=True)


class Term(models.Model):
    """A skill. `state`, `merged_into` and `edited` are the operator's; the rest follows the seed and the taxonomies."""

    class State(models.TextChoices):
        IN_USE = "", "In use"
        DISABLED = "disabled"
        MERGED = "merged"
        DELETED = "deleted"  # the row stays, so that no upgrade or import brings the skill back

    id = models.TextField(primary_key=True)
    name = models.TextField()
    kind = models.CharField(max_length=20)
    fields = _texts()
    broader = _texts()
    related = _texts()
    sources = _texts()
    references = _texts()  # "source ref", such as an ESCO URI or a tag
    state = models.CharField(max_length=10, choices=State, blank=True, default="", db_default="")
    merged_into = models.ForeignKey("self", null=True, on_delete=models.PROTECT, related_name="+")
    edited = models.BooleanField(default=False, db_default=False)  # name, kind and fields are the operator's

    class Meta:
        verbose_name = "skill"

    def __str__(self) -> str:
        return self.name


class TermAlias(models.Model):
    """One spelling of a skill. The pins are the operator's; the rest is the verdict of the rules."""

    term = models.ForeignKey(Term, on_delete=models.CASCADE, related_name="aliases", db_index=False)
    key = models.TextField()
    text = models.TextField()
    sources = _texts()
    trusted = models.BooleanField(default=False)
    ambiguous = models.BooleanField(default=False)
    reason = models.TextField(blank=True)
    pinned = models.BooleanField(null=True)  # on, off, or left to the rules
    pinned_ambiguous = models.BooleanField(default=False, db_default=False)  # counts while it is pinned on

    class Meta:
        verbose_name_plural = "term aliases"
        constraints = (models.UniqueConstraint(fields=["term", "key"], name="one_alias_per_key"),)
        indexes = (models.Index(fields=["key"], condition=MATCHABLE, name="matchable_aliases"),)

    def __str__(self) -> str:
        return self.text

    @property
    def matchable(self) -> bool:
        return self.trusted if self.pinned is None else self.pinned


class PublishedLexicon(models.Model):
    """The one row that every process watches. With none, the lexicon is the seed."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    version = models.TextField()
    packed = models.BinaryField()  # a Lexicon
    compiled_with = models.TextField()  # the release stamp of the seed inside it
    resolved_with = models.TextField()  # the release stamp that the terms and aliases were derived with
    published_at = models.DateTimeField()


class DuePhrase(models.Model):
    """A spelling whose meaning changed: the ads that have it must be read again."""

    text = models.TextField()
    due_at = models.DateTimeField()
    last_pass = models.BooleanField(default=False)


class Taxonomy(models.Model):
    """All that has been imported from one source, so that the rules can be run again without its files."""

    source = models.CharField(primary_key=True, max_length=20, choices=SOURCE_NAMES)
    packed = models.BinaryField()  # its Concepts
    concepts = models.PositiveIntegerField()
    files = _texts()
    imported_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "taxonomies"

    def __str__(self) -> str:
        return SOURCE_NAMES[self.source]


class TaxonomyImport(models.Model):
    """An import asked for in the admin console, which a worker runs."""

    class State(models.TextChoices):
        DUE = "due", "Waiting for a worker"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    source = models.CharField(max_length=20, choices=SOURCE_NAMES)
    upload = models.BinaryField(null=True)  # packed (name, bytes) pairs; with none, it is downloaded
    state = models.CharField(max_length=10, choices=State, default=State.DUE)
    message = models.TextField(blank=True)  # the progress, then the outcome
    requested_at = models.DateTimeField()

    class Meta:
        verbose_name = "taxonomy"
        verbose_name_plural = "taxonomies"

    def __str__(self) -> str:
        return f"Import of {SOURCE_NAMES[self.source]}"


class Occupation(models.Model):
    source = models.CharField(max_length=20, choices=SOURCE_NAMES)
    code = models.TextField()  # an O*NET-SOC code or an ESCO URI
    title = models.TextField(blank=True)
    alternate_titles = _texts()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["source", "code"], name="one_occupation_per_code"),)

    def __str__(self) -> str:
        return self.title or self.code


class UnknownTerm(models.Model):
    """A term that several employers list among skills, and that the lexicon lacks."""

    key = models.TextField(unique=True)
    text = models.TextField("term")
    ads = models.PositiveIntegerField()
    employers = models.PositiveIntegerField()
    field = models.CharField(max_length=30)  # of the skills beside it
    ordinary = models.BooleanField()  # it is also an everyday word
    sample = models.TextField()
    dismissed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text


class Mining(models.Model):
    """The one row that says when unknown terms were last looked for."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    mined_at = models.DateTimeField()
    last_ad_id = models.BigIntegerField()
