import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import seam.edge.lane_models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="AlertClock",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("looked_at", models.DateTimeField()),
                ("woke_at", models.DateTimeField()),
                ("hold_until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Workspace",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_active_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("profile", models.JSONField(default=dict)),
                ("link_saved", models.BooleanField(default=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="AskedMessage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(db_index=True, max_length=64)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=17)),
                ("role_id", models.CharField(blank=True, max_length=16)),
                ("current_role_id", models.CharField(blank=True, max_length=16)),
                ("title", models.TextField()),
                ("company", models.TextField(blank=True)),
                ("location", models.TextField(blank=True)),
                ("pay", models.TextField(blank=True)),
                ("url", models.TextField(blank=True)),
                ("description", models.TextField(blank=True)),
                ("notes", models.TextField(blank=True)),
                ("name_key", models.CharField(blank=True, max_length=34)),
                ("url_key", models.CharField(blank=True, max_length=34)),
                ("resume_name", models.TextField(blank=True)),
                ("saved_on", models.DateField()),
                ("changed_at", models.DateTimeField()),
                ("steps_json", models.TextField(default="[]")),
                ("seen_json", models.TextField(default="null")),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, related_name="jobs", to="careervector.workspace"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WorkspaceLease",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("stream", models.CharField(max_length=10)),
                ("row_ids", models.JSONField()),
                ("facts", models.CharField(max_length=64)),
                ("expires_at", models.DateTimeField()),
                ("receipt", models.CharField(blank=True, max_length=64)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WorkspaceQueuedErasure",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=seam.edge.lane_models.random_name, max_length=32, primary_key=True, serialize=False
                    ),
                ),
                ("ticket", models.CharField(db_index=True, max_length=32)),
                ("keys", models.JSONField()),
                ("requested_at", models.DateTimeField()),
                ("done_at", models.DateTimeField(db_index=True, null=True)),
                ("receipt", models.CharField(blank=True, max_length=64)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WorkspaceReleased",
            fields=[
                ("week", models.DateField(primary_key=True, serialize=False)),
                ("cells", models.JSONField()),
                ("confirmed", models.BooleanField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="AlertFeed",
            fields=[
                (
                    "workspace",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        primary_key=True,
                        related_name="%(class)s",
                        serialize=False,
                        to="careervector.workspace",
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CalendarFeed",
            fields=[
                (
                    "workspace",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        primary_key=True,
                        related_name="%(class)s",
                        serialize=False,
                        to="careervector.workspace",
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                (
                    "workspace",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="careervector.workspace",
                    ),
                ),
                ("last_at", models.DateTimeField()),
                ("earlier", models.JSONField(null=True)),
                ("during", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Alert",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=10)),
                ("name", models.CharField(max_length=120)),
                ("search_json", models.TextField()),
                ("key", models.CharField(max_length=36)),
                ("pace", models.CharField(max_length=10)),
                ("cursor", models.BigIntegerField(db_index=True)),
                ("known", models.TextField(null=True)),
                ("problem", models.TextField(blank=True)),
                ("paid_until", models.DateTimeField()),
                ("created_at", models.DateTimeField()),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="alerts",
                        to="careervector.workspace",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("issuer", models.TextField()),
                ("subject", models.CharField(max_length=255)),
                (
                    "workspace",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="account",
                        to="careervector.workspace",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Channel",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=10)),
                ("address", models.TextField()),
                ("created_at", models.DateTimeField()),
                ("confirmed_at", models.DateTimeField(null=True)),
                ("not_before", models.DateTimeField()),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("last_error", models.TextField(blank=True)),
                ("last_sent_at", models.DateTimeField(null=True)),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="channels",
                        to="careervector.workspace",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Dismissal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role_id", models.CharField(max_length=16)),
                ("title", models.TextField()),
                ("company", models.TextField(blank=True)),
                ("at", models.DateTimeField()),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="dismissals",
                        to="careervector.workspace",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FoundBy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "alert",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, related_name="+", to="careervector.alert"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FrozenAd",
            fields=[
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        primary_key=True,
                        related_name="ad",
                        serialize=False,
                        to="careervector.job",
                    ),
                ),
                ("detail", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Hit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role_id", models.CharField(max_length=16)),
                ("current_role_id", models.CharField(db_index=True, max_length=16)),
                ("found_at", models.DateTimeField(db_index=True)),
                ("unread", models.BooleanField(default=True)),
                ("duplicate", models.BooleanField(default=False)),
                ("unlisted", models.PositiveIntegerField(default=0)),
                (
                    "alerts",
                    models.ManyToManyField(
                        related_name="hits", through="careervector.FoundBy", to="careervector.alert"
                    ),
                ),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, related_name="hits", to="careervector.workspace"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="foundby",
            name="hit",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.DB_CASCADE, related_name="+", to="careervector.hit"
            ),
        ),
        migrations.CreateModel(
            name="Mute",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=10)),
                ("value", models.CharField(max_length=200)),
                ("label", models.CharField(max_length=400)),
                ("created_at", models.DateTimeField()),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="mutes",
                        to="careervector.workspace",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reminder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("on", models.DateField()),
                ("time", models.TimeField(null=True)),
                ("text", models.TextField()),
                ("done", models.BooleanField(default=False)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, related_name="reminders", to="careervector.job"
                    ),
                ),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="reminders",
                        to="careervector.workspace",
                    ),
                ),
            ],
            options={
                "ordering": ("on", "time", "id"),
            },
        ),
        migrations.CreateModel(
            name="Resume",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("text", models.TextField()),
                ("is_active", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField()),
                ("added", models.JSONField(default=list)),
                ("removed", models.JSONField(default=list)),
                ("skills", models.JSONField(default=list)),
                ("read_with", models.CharField(max_length=120)),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="resumes",
                        to="careervector.workspace",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="job",
            name="resume",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DB_SET_NULL, related_name="+", to="careervector.resume"
            ),
        ),
        migrations.CreateModel(
            name="SignIn",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("expires_at", models.DateTimeField()),
                ("renewals", models.PositiveIntegerField(default=0)),
                ("renewed_at", models.DateTimeField()),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="sign_ins",
                        to="careervector.account",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Unsent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("due_at", models.DateTimeField(db_index=True)),
                (
                    "channel",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, related_name="unsent", to="careervector.channel"
                    ),
                ),
                (
                    "hit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, related_name="unsent", to="careervector.hit"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WorkspaceGrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role_id", models.CharField(max_length=64)),
                ("granted_at", models.DateTimeField()),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="grants",
                        to="careervector.workspace",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WorkspaceKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("epoch", models.PositiveIntegerField()),
                ("value", models.CharField(max_length=40, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, related_name="keys", to="careervector.workspace"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WorkspaceLink",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("label", models.CharField(blank=True, max_length=100)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_used_at", models.DateTimeField(null=True)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="links",
                        to="careervector.workspace",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WorkspaceOutgoing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fact_id", models.CharField(max_length=64)),
                ("key", models.CharField(max_length=40)),
                ("stream", models.CharField(max_length=10)),
                ("role_id", models.CharField(max_length=16)),
                ("undone", models.BooleanField()),
                ("body", models.BinaryField()),
                ("at", models.DateTimeField()),
                ("state", models.CharField(db_default="waiting", max_length=10)),
                ("leased_until", models.DateTimeField(null=True)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="facts",
                        to="careervector.workspace",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WorkspacePointer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=20)),
                ("sequence", models.BigIntegerField()),
                ("result_id", models.CharField(max_length=64)),
                ("asked", models.BinaryField()),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="pointers",
                        to="careervector.workspace",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WorkspaceSnapshot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=20)),
                ("result_id", models.CharField(max_length=64)),
                ("request_key", models.CharField(max_length=64)),
                ("schema_version", models.PositiveSmallIntegerField()),
                ("body", models.BinaryField()),
                ("sequence", models.BigIntegerField()),
                ("confirmed_at", models.DateTimeField()),
                ("pinned", models.BooleanField(db_default=False)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="snapshots",
                        to="careervector.workspace",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WorkspaceStanding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("sequence", models.BigIntegerField(default=0)),
                ("next_key", models.CharField(blank=True, db_index=True, max_length=40)),
                ("ticket", models.CharField(default=seam.edge.lane_models.random_name, max_length=32)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE,
                        related_name="standings",
                        to="careervector.workspace",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="alert",
            constraint=models.UniqueConstraint(fields=("workspace", "key"), name="one_alert_a_search"),
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.UniqueConstraint(fields=("issuer", "subject"), name="one_account_per_subject"),
        ),
        migrations.AddConstraint(
            model_name="dismissal",
            constraint=models.UniqueConstraint(fields=("workspace", "role_id"), name="one_dismissal_per_role"),
        ),
        migrations.AddIndex(
            model_name="hit",
            index=models.Index(condition=models.Q(("unread", True)), fields=["workspace"], name="unread_hits"),
        ),
        migrations.AddConstraint(
            model_name="hit",
            constraint=models.UniqueConstraint(fields=("workspace", "role_id"), name="one_hit_a_role"),
        ),
        migrations.AddConstraint(
            model_name="foundby",
            constraint=models.UniqueConstraint(fields=("hit", "alert"), name="one_link_a_hit_and_alert"),
        ),
        migrations.AddConstraint(
            model_name="mute",
            constraint=models.UniqueConstraint(fields=("workspace", "kind", "value"), name="one_mute_per_value"),
        ),
        migrations.AddConstraint(
            model_name="resume",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_active", True)), fields=("workspace",), name="one_active_resume"
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(fields=("workspace", "key"), name="one_job_a_key"),
        ),
        migrations.AddConstraint(
            model_name="workspacegrant",
            constraint=models.UniqueConstraint(
                fields=("participant", "role_id"), name="careervector_workspacegrant_role_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="workspacekey",
            constraint=models.UniqueConstraint(fields=("participant", "epoch"), name="careervector_workspacekey_epoch"),
        ),
        migrations.AddIndex(
            model_name="workspaceoutgoing",
            index=models.Index(
                condition=models.Q(("state", "waiting")), fields=["stream", "id"], name="workspaceoutgoing_free"
            ),
        ),
        migrations.AddIndex(
            model_name="workspaceoutgoing",
            index=models.Index(fields=["participant", "role_id"], name="workspaceoutgoing_role"),
        ),
        migrations.AddConstraint(
            model_name="workspacepointer",
            constraint=models.UniqueConstraint(
                fields=("participant", "kind"), name="careervector_workspacepointer_kind"
            ),
        ),
        migrations.AddConstraint(
            model_name="workspacesnapshot",
            constraint=models.UniqueConstraint(
                fields=("participant", "kind", "result_id"), name="careervector_workspacesnapshot_kind_result_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="workspacestanding",
            constraint=models.UniqueConstraint(fields=("participant",), name="careervector_workspacestanding_"),
        ),
    ]
