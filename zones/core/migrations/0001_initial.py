import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.contrib.postgres.search
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
import pgvector.django.halfvec
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Ad",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=32)),
                ("title", models.TextField()),
                ("content_hash", models.BigIntegerField()),
                ("mark", models.BigIntegerField(null=True)),
                ("text_hash", models.BigIntegerField(db_index=True)),
                ("url_hash", models.BigIntegerField(db_index=True, null=True)),
                ("packed_raw", models.BinaryField()),
                ("packed_reading", models.BinaryField()),
                ("read_with", models.TextField()),
                ("first_seen", models.DateTimeField()),
                ("last_seen", models.DateTimeField()),
                ("revised_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(null=True)),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "closure",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("removed", "Taken off its board"),
                            ("expired", "Past its stated expiry"),
                            ("stale", "Not imported again for 30 days"),
                            ("retired", "Its board is gone"),
                            ("opted_out", "Its employer asked not to be listed"),
                        ],
                        db_default="",
                        max_length=10,
                    ),
                ),
                (
                    "pending",
                    models.CharField(
                        choices=[("capture", "capture"), ("backfill", "backfill")], max_length=10, null=True
                    ),
                ),
                ("withdrawn", models.BooleanField(db_default=False)),
            ],
        ),
        migrations.CreateModel(
            name="AdTraits",
            fields=[
                ("ad_id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("company_id", models.BigIntegerField(db_index=True, null=True)),
                ("encoded", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Board",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("neighbours", models.JSONField(default=dict, editable=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("removing", models.BooleanField(default=False, editable=False)),
                ("platform", models.CharField(max_length=30)),
                ("token", models.CharField(max_length=300)),
                (
                    "paused",
                    models.BooleanField(
                        default=False, help_text="A paused board is not captured. Its ads stay as they are."
                    ),
                ),
                (
                    "tags",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=100),
                        blank=True,
                        default=list,
                        help_text="With commas between.",
                        size=None,
                    ),
                ),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="next sweep")),
                ("delta_due_at", models.DateTimeField(null=True, verbose_name="next delta pass")),
                ("tried_at", models.DateTimeField(null=True, verbose_name="last tried")),
                ("listed_at", models.DateTimeField(null=True, verbose_name="last answered")),
                ("first_completed_at", models.DateTimeField(null=True, verbose_name="first complete sweep")),
                ("completed_at", models.DateTimeField(null=True, verbose_name="last complete sweep")),
                ("unreached_at", models.DateTimeField(null=True)),
                ("retired_at", models.DateTimeField(null=True)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("misses", models.PositiveIntegerField(default=0)),
                ("problem", models.TextField(blank=True, default="")),
                ("doubted", models.JSONField(default=dict)),
                ("validator", models.TextField(default="")),
                ("settled", models.BooleanField(default=False)),
                ("stated", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Company",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.CharField(max_length=200, unique=True)),
                ("name", models.TextField()),
                ("name_rank", models.SmallIntegerField(default=0, editable=False)),
                ("opted_out", models.BooleanField(db_default=False, default=False, editable=False)),
            ],
            options={
                "verbose_name_plural": "companies",
            },
        ),
        migrations.CreateModel(
            name="Dataset",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("neighbours", models.JSONField(default=dict, editable=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("removing", models.BooleanField(default=False, editable=False)),
                ("name", models.CharField(max_length=200, unique=True)),
                ("imported_at", models.DateTimeField(null=True, verbose_name="last imported")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DuePhrase",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("due_at", models.DateTimeField()),
                ("last_pass", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Encoder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField(unique=True)),
                ("dimensions", models.PositiveSmallIntegerField(null=True)),
                ("followed_to", models.BigIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Lead",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(blank=True, default="", max_length=200)),
                ("address", models.TextField(blank=True, default="")),
                ("tags", models.JSONField(default=list)),
                ("public", models.BooleanField(default=False, verbose_name="asked for by a visitor")),
                ("asked", models.PositiveIntegerField(default=0, verbose_name="times asked for")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("found", "Found"),
                            ("review", "In review"),
                            ("missed", "Not found"),
                            ("failed", "Could not be checked"),
                            ("declined", "Declined"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("note", models.TextField(blank=True, default="", verbose_name="outcome")),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="added")),
                ("due_at", models.DateTimeField(db_index=True, null=True, verbose_name="next search")),
                ("swept_at", models.DateTimeField(null=True, verbose_name="last searched")),
            ],
            options={
                "verbose_name": "employer search",
                "verbose_name_plural": "employer searches",
            },
        ),
        migrations.CreateModel(
            name="MergeKey",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "key", "ad_id", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("key", models.BigIntegerField()),
                ("ad_id", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Mining",
            fields=[
                ("id", models.SmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("mined_at", models.DateTimeField()),
                ("last_ad_id", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("key", models.CharField(max_length=64)),
                ("noun", models.CharField(max_length=8)),
                ("due", models.DateTimeField(null=True)),
                ("erased_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="ProbeMiss",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("platform", models.CharField(max_length=30)),
                ("token", models.CharField(max_length=300)),
                ("missed_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                ("published_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="PublishedLexicon",
            fields=[
                ("id", models.SmallIntegerField(default=1, primary_key=True, serialize=False)),
                ("version", models.TextField()),
                ("packed", models.BinaryField()),
                ("compiled_with", models.TextField()),
                ("resolved_with", models.TextField()),
                ("published_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Quarantined",
            fields=[
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("noun", models.CharField(max_length=8)),
                ("stream", models.CharField(max_length=10)),
                ("fact_id", models.CharField(max_length=64)),
                ("key", models.CharField(max_length=64)),
                ("body", models.BinaryField()),
                ("reason", models.TextField()),
                ("received_at", models.DateTimeField()),
            ],
            options={
                "verbose_name": "quarantined fact",
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("noun", models.CharField(max_length=8)),
                ("stream", models.CharField(max_length=10)),
                ("applied", models.IntegerField()),
                ("ignored", models.IntegerField()),
                ("quarantined", models.IntegerField()),
                ("received_at", models.DateTimeField()),
            ],
            options={
                "verbose_name": "lane receipt",
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("packed_raw", models.BinaryField()),
                ("packed_reading", models.BinaryField()),
                ("replaced_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Role",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("title", models.TextField()),
                ("packed_card", models.BinaryField()),
                ("lead_ad_id", models.BigIntegerField(null=True)),
                ("merged_at", models.DateTimeField(null=True)),
                ("text_hash", models.BigIntegerField(db_default=0)),
                ("first_publication", models.BigIntegerField(db_default=0)),
            ],
        ),
        migrations.CreateModel(
            name="RoleChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role_id", models.CharField(db_index=True, max_length=16)),
                ("kind", models.CharField(max_length=10)),
                ("merged_into", models.CharField(blank=True, db_default="", max_length=16)),
                ("backfill", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="RoleEdge",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role_id", models.CharField(max_length=16)),
                ("kind", models.CharField(max_length=10)),
                ("weight", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("lane", models.CharField(choices=[("sweep", "Full sweep"), ("delta", "Delta pass")], max_length=5)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("complete", "Complete"),
                            ("partial", "Partial"),
                            ("failed", "Failed"),
                        ],
                        default="running",
                        max_length=8,
                    ),
                ),
                ("started_at", models.DateTimeField(verbose_name="started")),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                ("cancelled", models.BooleanField(default=False)),
                ("resumed", models.PositiveSmallIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("done", models.PositiveIntegerField(default=0)),
                ("new", models.PositiveIntegerField(default=0)),
                ("changed", models.PositiveIntegerField(default=0)),
                ("closed", models.PositiveIntegerField(default=0)),
                ("problem", models.TextField(blank=True, default="")),
            ],
        ),
        migrations.CreateModel(
            name="SignInLink",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="SkillEdge",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("skill_id", models.TextField()),
                ("held", models.FloatField()),
                ("liked", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="StoredFact",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stream", models.CharField(max_length=10)),
                ("role_id", models.CharField(max_length=16)),
                ("undone", models.BooleanField()),
                ("sequence", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("profile", models.BinaryField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Taxonomy",
            fields=[
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("esco", "ESCO"),
                            ("onet", "O*NET"),
                            ("stackoverflow", "Stack Overflow"),
                            ("wikidata", "Wikidata"),
                        ],
                        max_length=20,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("packed", models.BinaryField()),
                ("concepts", models.PositiveIntegerField()),
                (
                    "files",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                ("imported_at", models.DateTimeField()),
            ],
            options={
                "verbose_name_plural": "taxonomies",
            },
        ),
        migrations.CreateModel(
            name="TaxonomyImport",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("esco", "ESCO"),
                            ("onet", "O*NET"),
                            ("stackoverflow", "Stack Overflow"),
                            ("wikidata", "Wikidata"),
                        ],
                        max_length=20,
                    ),
                ),
                ("upload", models.BinaryField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("due", "Waiting for a worker"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="due",
                        max_length=10,
                    ),
                ),
                ("message", models.TextField(blank=True)),
                ("requested_at", models.DateTimeField()),
            ],
            options={
                "verbose_name": "taxonomy",
                "verbose_name_plural": "taxonomies",
            },
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                ("id", models.TextField(primary_key=True, serialize=False)),
                ("name", models.TextField()),
                ("kind", models.CharField(max_length=20)),
                (
                    "fields",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "broader",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "related",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "sources",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "references",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "In use"),
                            ("disabled", "Disabled"),
                            ("merged", "Merged"),
                            ("deleted", "Deleted"),
                        ],
                        db_default="",
                        default="",
                        max_length=10,
                    ),
                ),
                ("edited", models.BooleanField(db_default=False, default=False)),
            ],
            options={
                "verbose_name": "skill",
            },
        ),
        migrations.CreateModel(
            name="TermAlias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField()),
                ("text", models.TextField()),
                (
                    "sources",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                ("trusted", models.BooleanField(default=False)),
                ("ambiguous", models.BooleanField(default=False)),
                ("reason", models.TextField(blank=True)),
                ("pinned", models.BooleanField(null=True)),
                ("pinned_ambiguous", models.BooleanField(db_default=False, default=False)),
            ],
            options={
                "verbose_name_plural": "term aliases",
            },
        ),
        migrations.CreateModel(
            name="TitleVector",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("vector", pgvector.django.halfvec.HalfVectorField(null=True)),
                ("occupation", models.CharField(blank=True, db_default="", max_length=20)),
            ],
        ),
        migrations.CreateModel(
            name="UnknownTerm",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField(unique=True)),
                ("text", models.TextField(verbose_name="term")),
                ("ads", models.PositiveIntegerField()),
                ("employers", models.PositiveIntegerField()),
                ("field", models.CharField(max_length=30)),
                ("ordinary", models.BooleanField()),
                ("sample", models.TextField()),
                ("dismissed", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Pin",
            fields=[
                (
                    "ad",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pin",
                        serialize=False,
                        to="core.ad",
                    ),
                ),
                ("label", models.CharField(db_index=True, max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Backfill",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("skills", "skills"),
                            ("places", "places"),
                            ("dates", "dates"),
                            ("facts", "facts"),
                            ("roles", "roles"),
                            ("embeddings", "embeddings"),
                            ("index", "index"),
                            ("all", "all"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("stage", models.CharField(blank=True, max_length=10)),
                ("done", models.BigIntegerField(default=0)),
                ("total", models.BigIntegerField(default=0)),
                ("regrouped_to", models.BigIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("state", "waiting")), fields=("step",), name="one_waiting_backfill"
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="ad",
            name="board",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="ads",
                to="core.board",
            ),
        ),
        migrations.AddField(
            model_name="board",
            name="company",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="boards",
                to="core.company",
            ),
        ),
        migrations.CreateModel(
            name="CompanyAlias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(editable=False, max_length=200, unique=True)),
                ("name", models.TextField()),
                (
                    "company",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="core.company"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "company aliases",
            },
        ),
        migrations.AddField(
            model_name="ad",
            name="dataset",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="ads",
                to="core.dataset",
            ),
        ),
        migrations.CreateModel(
            name="Interest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("noun", models.CharField(max_length=8)),
                ("week", models.DateField()),
                ("role_id", models.CharField(db_index=True, max_length=16)),
                ("measure", models.CharField(max_length=12)),
                ("count", models.IntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("noun", "week", "role_id", "measure"), name="one_cell")
                ],
            },
        ),
        migrations.CreateModel(
            name="Lag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("noun", models.CharField(max_length=8)),
                ("stream", models.CharField(max_length=10)),
                ("waiting", models.IntegerField()),
                ("oldest", models.DateTimeField(null=True)),
                ("cursor", models.BigIntegerField(null=True)),
                ("checked_at", models.DateTimeField()),
            ],
            options={
                "verbose_name": "lane lag",
                "verbose_name_plural": "lane lag",
                "constraints": [models.UniqueConstraint(fields=("noun", "stream"), name="one_lag")],
            },
        ),
        migrations.CreateModel(
            name="BoardReview",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("other_name", "Under another employer's name"),
                            ("outside", "Outside the known platforms"),
                            ("request", "Asked for, but not found"),
                        ],
                        max_length=10,
                    ),
                ),
                ("url", models.TextField(blank=True, default="", verbose_name="address")),
                ("stated_name", models.TextField(blank=True, default="", verbose_name="name on the board")),
                ("example", models.TextField(blank=True, default="", verbose_name="a job on it")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="added")),
                ("decided_at", models.DateTimeField(null=True)),
                (
                    "lead",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="core.lead",
                        verbose_name="looked for",
                    ),
                ),
            ],
            options={
                "verbose_name": "board to review",
                "verbose_name_plural": "boards to review",
            },
        ),
        migrations.CreateModel(
            name="Observation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("start", models.DateTimeField()),
                ("end", models.DateTimeField()),
                (
                    "board",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="observations", to="core.board"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Occupation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("esco", "ESCO"),
                            ("onet", "O*NET"),
                            ("stackoverflow", "Stack Overflow"),
                            ("wikidata", "Wikidata"),
                        ],
                        max_length=20,
                    ),
                ),
                ("code", models.TextField()),
                ("title", models.TextField(blank=True)),
                (
                    "alternate_titles",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("source", "code"), name="one_occupation_per_code")],
            },
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "participant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="person",
                        serialize=False,
                        to="core.participant",
                    ),
                ),
                ("vector", pgvector.django.halfvec.HalfVectorField(null=True)),
                ("space", models.TextField(blank=True)),
                ("relearn_at", models.DateTimeField(db_index=True)),
                ("corpus", models.BigIntegerField()),
                ("listed", models.BigIntegerField()),
            ],
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(condition=models.Q(("due__isnull", False)), fields=["due"], name="participant_due"),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.CheckConstraint(
                condition=models.Q(("due", None), models.Q(("erased_at", None), ("noun", "person")), _connector="OR"),
                name="only_persons_are_due",
            ),
        ),
        migrations.AddField(
            model_name="alias",
            name="participant",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="aliases", to="core.participant"
            ),
        ),
        migrations.AddConstraint(
            model_name="probemiss",
            constraint=models.UniqueConstraint(fields=("token", "platform"), name="one_miss_per_token"),
        ),
        migrations.AddField(
            model_name="quarantined",
            name="participant",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.participant"
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="ad",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="core.ad"
            ),
        ),
        migrations.AddField(
            model_name="role",
            name="company",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="roles", to="core.company"
            ),
        ),
        migrations.AddField(
            model_name="role",
            name="merged_into",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.role"
            ),
        ),
        migrations.AddField(
            model_name="ad",
            name="role",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="ads", to="core.role"
            ),
        ),
        migrations.AddField(
            model_name="rolechange",
            name="publication",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="changes", to="core.publication"
            ),
        ),
        migrations.AddField(
            model_name="roleedge",
            name="participant",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="role_edges", to="core.participant"
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="board",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="core.board"),
        ),
        migrations.AddField(
            model_name="skilledge",
            name="participant",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="skill_edges", to="core.participant"
            ),
        ),
        migrations.AddField(
            model_name="storedfact",
            name="participant",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="facts", to="core.participant"
            ),
        ),
        migrations.AddField(
            model_name="term",
            name="merged_into",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="core.term"
            ),
        ),
        migrations.AddField(
            model_name="termalias",
            name="term",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="core.term"
            ),
        ),
        migrations.AddField(
            model_name="titlevector",
            name="encoder",
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="core.encoder"),
        ),
        migrations.AddConstraint(
            model_name="board",
            constraint=models.UniqueConstraint(
                models.F("platform"), django.db.models.functions.text.Lower("token"), name="one_board_per_token"
            ),
        ),
        migrations.AddIndex(
            model_name="role",
            index=django.contrib.postgres.indexes.GinIndex(
                django.contrib.postgres.search.SearchVector("title", config="simple"), name="role_title_words"
            ),
        ),
        migrations.AddIndex(
            model_name="ad",
            index=models.Index(condition=models.Q(("pending__isnull", False)), fields=["id"], name="pending_ads"),
        ),
        migrations.AddIndex(
            model_name="ad",
            index=models.Index(
                condition=models.Q(("closed_at", None), ("expires_at__isnull", False)),
                fields=["expires_at"],
                name="expiring_ads",
            ),
        ),
        migrations.AddConstraint(
            model_name="ad",
            constraint=models.UniqueConstraint(
                condition=models.Q(("board__isnull", False)), fields=("board", "key"), name="one_ad_per_board_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="ad",
            constraint=models.UniqueConstraint(
                condition=models.Q(("dataset__isnull", False)), fields=("dataset", "key"), name="one_ad_per_dataset_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "running")), fields=("board",), name="one_run_per_board"
            ),
        ),
        migrations.AddConstraint(
            model_name="storedfact",
            constraint=models.UniqueConstraint(fields=("participant", "stream", "role_id"), name="one_newest_fact"),
        ),
        migrations.AddIndex(
            model_name="termalias",
            index=models.Index(
                condition=models.Q(("pinned", True), models.Q(("pinned", None), ("trusted", True)), _connector="OR"),
                fields=["key"],
                name="matchable_aliases",
            ),
        ),
        migrations.AddConstraint(
            model_name="termalias",
            constraint=models.UniqueConstraint(fields=("term", "key"), name="one_alias_per_key"),
        ),
        migrations.AddIndex(
            model_name="titlevector",
            index=models.Index(condition=models.Q(("vector", None)), fields=["encoder", "id"], name="titles_to_embed"),
        ),
        migrations.AddConstraint(
            model_name="titlevector",
            constraint=models.UniqueConstraint(fields=("encoder", "text"), name="one_vector_per_text"),
        ),
    ]
