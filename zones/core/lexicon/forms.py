from typing import Any, get_args

from django import forms
from django.core.files.uploadedfile import UploadedFile

from seam.messages.vocabulary import SkillKind
from zones.core.lexicon.models import SOURCE_NAMES
from zones.core.lexicon.release import release_seed
from zones.core.lexicon.taxonomies.concepts import MAX_LABEL

MAX_TEXT = 100_000
MAX_UPLOAD = 100 << 20  # under the limit in deploy/nginx.conf


def field_choices() -> list[tuple[str, str]]:
    names = sorted({name for skill in release_seed().skills for name in skill.fields})
    return [(name, "IT" if name == "it" else name.capitalize()) for name in names]


class TermForm(forms.Form):
    name = forms.CharField(max_length=MAX_LABEL)
    kind = forms.ChoiceField(choices=[(kind, kind.capitalize()) for kind in get_args(SkillKind)])
    areas = forms.MultipleChoiceField(
        label="Fields",
        choices=field_choices,
        required=False,
        widget=forms.CheckboxSelectMultiple(attrs={"class": "choices"}),
        help_text="An ambiguous alias counts only near another skill of one of these fields.",
    )


class NewTermForm(TermForm):
    ambiguous = forms.BooleanField(
        label="The name is also an everyday word", required=False, help_text="Such as Go, Slack or Excel."
    )
    aliases = forms.CharField(
        required=False,
        max_length=MAX_LABEL * 50,
        widget=forms.Textarea(attrs={"rows": 4}),
        help_text="Other spellings, one a line. Plurals, hyphens and case need none.",
    )

    def clean_aliases(self) -> list[str]:
        return [line.strip() for line in self.cleaned_data["aliases"].splitlines() if line.strip()]


class TextForm(forms.Form):
    text = forms.CharField(
        max_length=MAX_TEXT,
        widget=forms.Textarea(attrs={"rows": 9, "placeholder": "Paste an ad, or a sentence", "autofocus": True}),
    )


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    def clean(self, data: list[UploadedFile], initial: Any = None) -> list[tuple[str, bytes]]:
        if sum(file.size or 0 for file in data) > MAX_UPLOAD:
            raise forms.ValidationError(
                f"The files are over the limit of {MAX_UPLOAD >> 20} MB. `jobcache import_taxonomy` takes larger ones."
            )
        return [(file.name or "", file.read()) for file in data]


class ImportForm(forms.Form):
    source = forms.ChoiceField(choices=list(SOURCE_NAMES.items()))
    uploads = _FilesField(required=False, widget=_FilesInput)
