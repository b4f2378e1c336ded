"""The profile as a form."""

from typing import Any

from django import forms
from msgspec.structs import asdict

from seam import money
from seam.messages.base import Invalid
from web.labels import VALUES
from web.search.params import RANGES, Parameters, country_code
from zones.careervector.workspaces.types import Profile

MAX_LINES = 20


class Lines(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 3, "spellcheck": "false"})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> list[str]:
        lines = [line.strip() for line in super().clean(value).replace(";", "\n").splitlines() if line.strip()]
        if len(lines) > MAX_LINES or any(len(line) > 200 for line in lines):
            raise forms.ValidationError(f"Give at most {MAX_LINES} lines, of at most 200 characters each.")
        return lines


def _ticks(name: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        choices=list(VALUES[name].items()), required=False, widget=forms.CheckboxSelectMultiple
    )


def _currency_in(place: str) -> str | None:
    from babel.numbers import get_territory_currencies

    country = country_code(place.rpartition(",")[2].strip())
    if country is None or country == "GE":  # Georgia is more often the American state
        return None
    return next((code for code in get_territory_currencies(country) if code in money.CURRENCIES), None)


class ProfileForm(forms.Form):
    titles = Lines(required=False)
    places = Lines(required=False)
    km = forms.IntegerField(required=False, min_value=RANGES["km"][0], max_value=RANGES["km"][1])
    workplace = _ticks("workplace")
    seniority = _ticks("seniority")
    min_pay = forms.CharField(required=False, widget=forms.TextInput(attrs={"inputmode": "numeric"}))
    pay_currency = forms.ChoiceField(choices=[(code, code) for code in money.CURRENCIES])
    needs_sponsorship = forms.BooleanField(required=False)

    @classmethod
    def showing(cls, profile: Profile) -> ProfileForm:
        """Until a lowest pay is set, the currency on offer is that of the first place."""
        local = _currency_in(profile.places[0]) if profile.places and not profile.min_pay else None
        return cls(initial=asdict(profile) | {"pay_currency": local or profile.pay_currency})

    def clean_km(self) -> int:
        return self.cleaned_data["km"] or Profile().km

    def clean_min_pay(self) -> int | None:
        try:
            return Parameters({"min_pay": self.cleaned_data["min_pay"]}).number("min_pay")
        except Invalid:
            raise forms.ValidationError("Write a whole amount a year, such as 55000, 55,000 or 55k.") from None
