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
            name="Session",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_active_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SessionLease",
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
            name="SessionQueuedErasure",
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
            name="SessionReleased",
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
            name="SessionLink",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("label", models.CharField(blank=True, max_length=100)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_used_at", models.DateTimeField(null=True)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, related_name="links", to="jobcache_app.session"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Copy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address", models.TextField()),
                ("description", models.TextField()),
                ("name", models.CharField(max_length=200)),
                ("result_id", models.CharField(max_length=64)),
                ("frozen_at", models.DateTimeField()),
                ("grant", models.CharField(max_length=48, null=True, unique=True)),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, related_name="copies", to="jobcache_app.session"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("session", "result_id"), name="one_copy_per_result")],
            },
        ),
        migrations.CreateModel(
            name="SessionGrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role_id", models.CharField(max_length=64)),
                ("granted_at", models.DateTimeField()),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, related_name="grants", to="jobcache_app.session"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("participant", "role_id"), name="jobcache_app_sessiongrant_role_id")
                ],
            },
        ),
        migrations.CreateModel(
            name="SessionKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("epoch", models.PositiveIntegerField()),
                ("value", models.CharField(max_length=40, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, related_name="keys", to="jobcache_app.session"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("participant", "epoch"), name="jobcache_app_sessionkey_epoch")
                ],
            },
        ),
        migrations.CreateModel(
            name="SessionOutgoing",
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
                        on_delete=django.db.models.deletion.DB_CASCADE, related_name="facts", to="jobcache_app.session"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("state", "waiting")), fields=["stream", "id"], name="sessionoutgoing_free"
                    ),
                    models.Index(fields=["participant", "role_id"], name="sessionoutgoing_role"),
                ],
            },
        ),
        migrations.CreateModel(
            name="SessionPointer",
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
                        to="jobcache_app.session",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("participant", "kind"), name="jobcache_app_sessionpointer_kind")
                ],
            },
        ),
        migrations.CreateModel(
            name="SessionSnapshot",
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
                        to="jobcache_app.session",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("participant", "kind", "result_id"), name="jobcache_app_sessionsnapshot_kind_result_id"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SessionStanding",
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
                        to="jobcache_app.session",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("participant",), name="jobcache_app_sessionstanding_")],
            },
        ),
        migrations.CreateModel(
            name="View",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address", models.TextField()),
                ("description", models.TextField()),
                ("name", models.CharField(max_length=200)),
                ("request_key", models.CharField(max_length=64)),
                ("saved_at", models.DateTimeField()),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DB_CASCADE, related_name="views", to="jobcache_app.session"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("session", "request_key"), name="one_view_per_request")
                ],
            },
        ),
    ]
