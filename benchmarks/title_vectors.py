"""Runs inside an instance whose roles came by no publication, so that nothing has queued their titles."""

from django.conf import settings

from zones.core.meaning.models import Encoder, TitleVector
from zones.core.meaning.operations import embed_all
from zones.core.meaning.title_space import space_of
from zones.core.search.scope import current_index


def embed_titles() -> None:
    encoder = Encoder.objects.get_or_create(name=space_of(settings.EMBEDDING_MODEL))[0]
    titles = (TitleVector(encoder=encoder, text=label.value) for label in current_index().choices["title"].labels[1:])
    TitleVector.objects.bulk_create(titles, batch_size=5_000, ignore_conflicts=True)
    embed_all()
