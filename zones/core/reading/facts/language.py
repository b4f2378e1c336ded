"""The language that an ad is written in, from its script and its commonest words."""

import re
from collections import Counter
from functools import cache

from zones.core.reading.cues import Pattern
from zones.core.reading.facts.scan import Found, Text

_COMMON_WORDS = {
    "en": "the and to of with for you our we are is will your that this in a on as or have be an experience",
    "de": "und der die das mit für wir sie du von zu ist ein eine bei im den auf oder sind deine ihre in dich uns",
    "fr": "et le la les des de du vous nous pour une un dans avec est en sur votre au à que ou aux sont",
    "es": "y el la los las de del con para en que una un por se es al nuestro tu experiencia a o como buscamos",
    "pt": "e o a os as de do da com para em que uma um você não dos das na no experiência ou como é ao",
    "it": "e il la le di del della con per in che una un è nel dei delle al alla si esperienza o siamo gli",
    "nl": "en de het van een je met voor in wij we is op te bij jij zijn aan ons dat ervaring of naar als",
    "pl": "i w z na do oraz się dla jest pracy o od nie lub że doświadczenie przez znajomość po",
    "sv": "och att i som för med av är du vi en ett på till har det inte hos erfarenhet vår dig om",
    "da": "og at i som for med af er du vi en et på til har det ikke hos vores dig erfaring os arbejde søger",
    "no": "og å i som for med av er du vi en et på til har det ikke hos vår våre deg erfaring oss arbeid søker",
    "fi": "ja on että sekä tai olet kanssa myös meillä kokemusta sinulla työ ei ovat haemme olemme",
    "cs": "a v na se pro s je z do nebo práce že jsme které o k budete zkušenosti při nabízíme",
    "sk": "a v na sa pre s je z do alebo práce že sme ktoré o k budete skúsenosti pri ponúkame",
    "ro": "și si de în cu la pentru a un o să care din pe este sau experiență al ale",
    "hu": "és a az hogy egy vagy is való nem amit tapasztalat munka számára valamint",
    "tr": "ve bir ile için bu olarak en olan veya de da sahibi az konusunda iyi",
    "id": "dan yang untuk dengan di dalam kami atau dari pengalaman memiliki ini anda kerja",
    "vi": "và của các có cho với trong công việc được là kinh nghiệm năng",
    "hr": "i u za na s sa je se od te ili rada iskustvo što smo koji",
    "lt": "ir su darbo į kad ar bei mes yra patirtis nuo iš",
    "et": "ja on ning või et meie oled kes töö sul pakume kui",
    "lv": "un ar darba uz vai par ir mēs pieredze no kas",
    "ca": "i el la els les de del amb per en que una un és als experiència a o",
    "ru": "и в на с по для мы от что опыт работы или не к из",
    "uk": "і та в у на з для ми від що досвід роботи або не до",
    "bg": "и в на с за от да се ще опит работа или не са че",
}
_SCRIPTS = {
    "ja": "ぁ-ヿ", "ko": "가-힯", "zh": "一-鿿", "he": "א-ת", "ar": "ء-ي", "el": "Ά-ώ", "th": "ก-๛", "hi": "ऀ-ॿ",
    "bn": "ঀ-৿", "ta": "அ-௺", "ka": "ა-ჿ", "hy": "Ա-և",
}  # fmt: skip
_OTHER_SCRIPT = Pattern(f"[{''.join(_SCRIPTS.values())}]+")
_SAMPLES = 3
_SAMPLE = 220


@cache
def _languages_by_word() -> dict[str, list[str]]:
    languages: dict[str, list[str]] = {}
    for language, words in _COMMON_WORDS.items():
        for word in words.split():
            languages.setdefault(word, []).append(language)
    return languages


@cache
def _foreign_words() -> frozenset[str]:
    return frozenset(word for word, languages in _languages_by_word().items() if languages != ["en"])


def read_language(text: Text) -> Found[str] | None:
    """Samples from across the ad vote, since an opening or a legal notice is often in another language."""
    body = text.lower
    step = len(body) // (_SAMPLES + 1)
    starts = [step * part for part in range(1, _SAMPLES + 1)]
    sample = " ".join([body[start : start + _SAMPLE] for start in starts]) if step > _SAMPLE else body
    language = _by_script(sample) or _by_words(sample) or _by_words(body[:5000])
    if language is None:
        return None
    start, end = text.sentence(len(body) // 2)
    return text.found(language, start, end, start)


def _by_script(sample: str) -> str | None:
    if (len(sample) - len(sample.encode("ascii", "ignore"))) * 5 <= len(sample):
        return None
    letters = "".join(_OTHER_SCRIPT.re.findall(sample))
    if len(letters) * 5 <= len(sample):
        return None
    counts = {language: len(re.findall(f"[{script}]", letters)) for language, script in _SCRIPTS.items()}
    if counts["ja"] * 10 > counts["zh"]:  # Japanese is written with Chinese characters too
        counts["ja"] += counts["zh"]
    language = max(counts, key=counts.__getitem__)
    return "fa" if language == "ar" and re.search("[پچژگ]", sample) else language


def _by_words(sample: str) -> str | None:
    known = _languages_by_word()
    words = known.keys() & sample.split()
    foreign = len(words & _foreign_words())
    if len(words) - foreign > max(foreign, 1):  # no other language can catch up
        return "en"
    votes = Counter(language for word in words for language in known[word])
    *_, next_most, most = 0, 0, *sorted(votes.values())
    return max(votes, key=votes.__getitem__) if most >= 2 and most > next_most else None
