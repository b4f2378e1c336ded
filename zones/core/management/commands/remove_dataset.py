from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from zones.core.capture.datasets import remove_dataset
from zones.core.capture.models import Dataset
from zones.core.capture.summaries import counted


class Command(BaseCommand):
    help = "Remove an imported dataset and its ads. With no name, lists the datasets."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", metavar="NAME")

    def handle(self, *args: Any, name: str | None, **options: Any) -> None:
        if name is None:
            self.stdout.write(_listing())
        elif dataset := Dataset.objects.filter(name=name).first():
            self.stdout.write(f"Removed {name!r} and its {counted(remove_dataset(dataset), 'ad')}.")
        else:
            raise CommandError(f"No dataset is named {name!r}. {_listing()}")


def _listing() -> str:
    lines = [f"\n  {dataset} ({counted(dataset.ads.count(), 'ad')})" for dataset in Dataset.objects.order_by("name")]
    return f"The datasets are:{''.join(lines)}" if lines else "There are no datasets."
