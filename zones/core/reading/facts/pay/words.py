"""The words that stand around pay. All patterns are for lower-case text."""

import re

from seam.messages.vocabulary import Period
from zones.core.reading.cues import Pattern

# For each period: its nouns, which follow "per" or "/", and the words that name it by themselves.
_PERIODS: dict[Period, tuple[str, str]] = {
    "hour": (
        "hours?|hrs?|h|stunde|std|heure|hora|uur|ora|godz(?:inę|ina)?|timme|tim|time|tunti|hod(?:inu)?|óra|час|saat"
        "|jam|时|時間?",
        r"hourly|p\.?h\b|phr\b|stunden(?:lohn|satz)|horaire|uur(?:loon|tarief)|timlön|timel[øo]n|godzinow|時給|时薪|時薪|시급"
        r"|לשעה",
    ),
    "day": (
        "day|tag|jour|j|d[ií]a|dag|giorno|dzień|den|день|日|天",
        r"daily|day rate|p\.?d\b|tagessatz|tjm\b|journalier|diari[oa]s?|dagtarief|dziennie|日給|日薪|일급",
    ),
    "week": (
        "week|wk|w|woche|semaine|semana|settimana|vecka|uge|uke|tydzień|неделю|週|周",
        r"(?<!bi-)(?<!bi )weekly|p\.?w\b|wöchentlich|hebdomadaire|semanal(?:es)?|週給",
    ),
    "month": (
        "(?:calendar )?month|mo|mth|mon|m|monat|mois|m[eê]s|mese|maand|mnd|miesiąc|mies|mc|m-c|månad|mån|måned|md|kk"
        "|měsíc|hó|lună|месяц|мес|місяць|ay|bulan|tháng|เดือน|月|월",
        r"(?<!semi-)(?<!bi-)monthly|pcm\b|p\.m\b|pm\b|monatlich|mtl\b|(?:brutto)?monats(?:brutto|gehalt|lohn|entgelt)"
        r"|mensuel"
        r"|mensual|mensa(?:l|is)|mensil[ei]\b|(?:bruto)?maand(?:salaris|loon)|miesięczn|månadslön|månedsl|měsíčn|havi\b"
        r"|lunar\b|aylık|ежемесячно|月給|月薪|月収|月額|월급|לחודש|شهري",
    ),
    "year": (
        "year|yr|y|annum|annual|anum|ann|jahr|an|ann[ée]e|a[ñn]o|anno|jaar|rok|år|vuosi|év|год|yıl|tahun|năm|年|년",
        r"annual|anual|yearly|p\.? ?a\b|lpa\b|ctc\b|jährlich|(?:brutto)?jahres(?:brutto|gehalt|ziel|fix|eink)|annuel"
        r"|annu[aoi]\b"
        r"|anuais|ral\b|(?:bruto)?jaar(?:salaris|basis|inkomen)|roczn|årsl[öø]n|ročn|yıllık|年収|年俸|年薪|연봉|לשנה",
    ),
}
_PERIOD_OF_GROUP = {period + mark: period for period in _PERIODS for mark in ("", "_", "__")}
_PER = r"(?:/ ?|p/|(?:per|an?|each|every|pro|im|je|par|de l'|por|al|ao|all'|la|na|za|i|om|pr\.?|в|на) ?|每)"
_QUALIFIERS = (
    r"(?:[ ,(*]|\b(?:gross|net|brutt?[oa]?s?|nett?o?s?|l[ií]quidos?|lord[io]|base|basic|salary|pay|ote|fixe?|usd|cad"
    r"|mxn|on an?"
    r"|paid(?= hourly)|before tax(?:es)?|ht|ttc|\+ ?vat|hrubého)\b){0,9}"
)


def _period_pattern(*, short_nouns: bool) -> str:
    def nouns(listed: str) -> str:
        return (
            listed if short_nouns else "|".join(noun for noun in listed.split("|") if len(noun) > 3 and noun != "time")
        )

    after_per = "|".join(f"(?P<{period}>{nouns(of)})" for period, (of, _) in _PERIODS.items())
    alone = "|".join(f"(?P<{period}_>{own})" for period, (_, own) in _PERIODS.items())
    return rf"{_PER}(?:{after_per})\b|(?:{alone})[a-zà-ž]*"


PERIOD_AFTER = Pattern(
    rf"{_QUALIFIERS}/? ?(?:{_period_pattern(short_nouns=True)}|(?P<hour__>hr|hour)\b|(?P<year__>yr|year)\b)"
)
PERIOD_BEFORE = Pattern(rf"(?<![a-z](?!/))(?:{_period_pattern(short_nouns=False)})")
GROSS = re.compile(r"gross|brut|lord[io]|l[ií]quid|nett?o|base|salary")
OTHER_UNIT = Pattern(
    r" ?(?:/ ?|per |a |each |for (?:each|every) )(?:\w+ )?(?:visit|mile|km|session|class|shift|word|sale|lead|deal"
    r"|case|load|stop"
    r"|lesson|course|credit|project|article|game|night|event|person|child|quarter|semester|referral|unit|trip|meal"
    r"|job|task|weekend)"
    r"| ?(?:bi-?weekly|semi-?monthly|fortnight|(?:per|a|/) ?fortnight|every (?:two|2|other) week)"
)

_PAY = (
    r"^(?:monthly )?stipend ?:|salar|pay\b|pays\b|paying|payrate|payment(?= ?:| \$)|compensat|comp\b|wages?\b"
    r"|remunera|rémunéra|rate\b|rates\b|base\b|basic\b|earn|income"
    r"|(?:hiring|starting|target|annual|posted|cash|national|total|market|posting) range|(?:range|fee) for th|hourly"
    r"|ctc\b"
    r"|package\b|pro.rata|stipendio"
    r"|\w{0,20}gehalt|\w{0,14}vergütung|\w{0,14}lohn|\w{0,14}entgelt|verdien|bezahlung|stundensatz|tagessatz|salaire"
    r"|taux|tjm\b"
    r"|fourchette|gratification|sueldo|salário|retribu|renta\b|bolsa\b|ral\b|compenso|\w{0,12}salaris|\w{0,8}loon\b"
    r"|\w{0,8}tarief"
    r"|\w{0,8}vergoeding(?<=stagevergoeding)|schaal|inschaling|wynagrodz|stawka|zarob|widełki|\w{0,8}l[öø]nn?\b"
    r"|palkka|mzd[ay]|plat\b"
    r"|fizetés|bér\b|maaş|ücret|gaji|lương|зарплат|заработн|оклад|доход|з/п|μισθ|שכר|راتب|الراتب"
)
_PAY_UNSPACED = "給与|月給|時給|日給|年収|年俸|月収|薪|工资|待遇|연봉|급여|월급|시급|เงินเดือน"
_TOTAL = (
    r"ote\b|on.target|total (?:target |annual |cash )*(?:comp|earn|pay|package|cash)|earning potential|zielgehalt|tc\b"
)
_NOT_PAY = (
    r"bonus|stipend\b|stipends|allowance|budget(?!ed)|reimburs|relocation|sign.?on|signing|referral|401|403|match"
    r"|tuition"
    r"|scholarship"
    r"|rais(?:ed|ing)\b|raise of|funding|funded|fundrais|series [a-h]\b|seed\b|valuation|valued|revenue|arr\b|acv\b"
    r"|mrr\b|tcv\b|gmv\b|aum\b"
    r"|quotas?\b|deals?\b|contract (?:value|size)|portfolio|assets|invest(?:ment|ed)|turnover|grants?\b|equity|stock"
    r"|rsus?\b|shares\b"
    r"|commissions?\b|tips\b|incentive|differential|premium|discount|credits?\b|voucher|gift|prize|award|fees?\b"
    r"|costs?\b|price|spend"
    r"|sav(?:e|ed|ings?)\b|worth\b|donat|insurance|coverage|deductible|copay|hsa\b|fsa\b|contribution|loan"
    r"|fine[sd]?\b|penalt"
    r"|wellness|wellbeing|learning (?:and|&)|professional development|home.office|commut(?:er|ing)|lunch|meals?\b"
    r"|gym\b|fertility|adoption"
    r"|subsid|per diem(?= of)|increase|additional\b(?! (?:comp|info))|extra\b|variable|benefit of|perks? of|equipment"
    r"|transactions?\b"
    r"|\w{0,20}(?:budget(?!ed)|zuschuss|zulage|prämie|gutschein|vergoeding|toeslag|bonus)|zuschl|umsatz|prime\b"
    r"|tickets?\b"
    r"|chiffre d'aff"
    r"|panier|lev[ée]e?\b|bono\b|vales?\b|aux[ií]lio|buoni|omzet|premia\b|dofinans"
)
LABEL = Pattern(
    r"(?![a-z](?<=\w.)|[ -/])"  # rules out the inside of a word, and what lies between words, in one step
    rf"(?:\b(?:(?P<total>{_TOTAL})|(?P<pay>{_PAY})|(?P<other>{_NOT_PAY}))"
    rf"|(?P<pay_>{_PAY_UNSPACED})|(?P<other_>手当|賞与|补贴))"
)
# What may stand between a figure and the noun that it belongs to: "$1,500 annual learning budget".
LABEL_AFTER = Pattern(
    r"\+?[ (*]{0,3}(?:(?!(?:plus|and|with|or|based|depending|doe|incl\w*|excl\w*|before|not|for|to|dependent|en|und"
    r"|et|y|e|zzgl"
    r"|we|this|the|offers?|eligible|benefits|competitive|mas|más|plus)\b)[^\W\d][\w'-]{0,20} ){0,3}?"
    rf"\(?(?:(?P<total>{_TOTAL})|(?P<pay>salary|base\b|basic\b|gross|brutt?o?\b|doe\b|pro.rata|lpa\b|compensation)"
    rf"|(?P<other>{_NOT_PAY}|sales\b"
    r"|projects?\b|accounts?\b|pipeline|customers|clients|users|people|employees|members|businesses|companies|hours"
    r"|hrs|miles"
    r"|sq|square|lbs|contracts\b|opportunities|net worth|towards?\b|value\b))"
)
# A verb or preposition that ties a figure to the pay named earlier, past any mention of equity or bonuses.
TIED = re.compile(r"(?:\b(?:is|are|be|between|ranges?(?: from| of)?)|[:)]) ?(?:from |between )?$")
ON_TOP = re.compile(
    r"\+?[ -]{0,3}(?:\+|plus|and|with|&) (?:[\w%.]+ ){0,2}(?:equity|bonus|benefits|commission|super|stock|options|tips)"
)
OFFERED = re.compile(r"\b(?:start(?:s|ing) (?:at|from)|offer(?:s|ing)?|receive|bieten|bieden|ofrecemos) (?:up to )?$")
BESIDE_PAY = re.compile(r"\b(?:salary|pay|compensation),? (?:and|plus|\+) (?:an? )?(?:up to )?$")
ADDED = re.compile(r"(?:\+|\bplus|\badditional|\bextra|\bzzgl\.?) ?(?:an? )?(?:up to )?$")


def group_of(found: re.Match[str] | None) -> str | None:
    return (found.lastgroup or "").rstrip("_") if found else None


def period_of(found: re.Match[str] | None) -> Period | None:
    return _PERIOD_OF_GROUP.get(found.lastgroup or "") if found else None
