from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from seam.messages.base import Invalid
from zones.core.lexicon.importing import import_taxonomy
from zones.core.lexicon.models import SOURCE_NAMES
from zones.core.lexicon.taxonomies.credits import CREDITS
from zones.core.lexicon.taxonomies.files import on_disk


class Command(BaseCommand):
    help = "Add ESCO, O*NET, Stack Overflow or Wikidata to the skills lexicon. With no path, downloads it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", choices=list(SOURCE_NAMES))
        parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="a file, a folder or a zip")

    def handle(self, *args: Any, source: str, paths: list[Path], **options: Any) -> None:
        def progress(message: str) -> None:
            if options["verbosity"]:
                self.stderr.write(message, style_func=str)

        files = on_disk(paths) if paths else None
        try:
            self.stdout.write(import_taxonomy(source=source, files=files, now=timezone.now(), progress=progress))
        except Invalid as refusal:
            raise CommandError(f"{refusal} Nothing was imported.") from refusal
        self.stdout.write(f"{CREDITS[source].text} ({CREDITS[source].licence})")
