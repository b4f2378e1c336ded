"""The headings and the wording that tell the parts of an ad apart. Phrases are split by commas; `*` ends a stem."""

from enum import Enum
from functools import cache

from ahocorasick_rs import AhoCorasick

from seam.skills.spelling import fold


class Section(Enum):
    OPEN = "open"  # under no heading that says what it is
    COMPANY = "company"
    DUTIES = "duties"
    REQUIRED = "required"
    PREFERRED = "preferred"
    BENEFITS = "benefits"
    LEGAL = "legal"  # with how to apply


class Cue:
    """Bits. They are plain integers because enum flags are twenty times slower to combine."""

    ASKS = 1  # names what the person must know, or what the work uses
    ROLE = 2  # speaks of the job
    MUST = 4
    IDEALLY = 8  # makes what follows preferred
    PLUS = 16  # makes what precedes preferred
    BLURB = 32
    PERK = 64
    LEGAL = 128
    NOT_NEEDED = 256
    # Few sentences have these, which spares the rest a closer look.
    DENIES = 512
    OTHERS = 1024  # may lead into the names of colleagues


# The first section with a phrase in the heading wins.
HEADINGS = {
    Section.PREFERRED: """preferred, preferable, preferences, nice to have*, nice to know, good to have, great to have,
        bonus point*, bonus if, bonus skill*, bonus qualif*, bonus experience, extra credit, desired, desirable, a plus,
        pluses, plusses, ideally, sets you apart, set you apart, stand out, even better, icing on, cherry on,
        not required, would be great, would be nice, additional assets, optional, von vorteil, wünschenswert*, atout*,
        un plus, souhait*, deseable*, valorable*, valoramos, se valorará, desejáve*, diferencia*, pluspunt*, een pré,
        gradit*, preferenzial*, mile widziane, meriterande""",
    Section.LEGAL: """equal opportunit*, equal employment, eeo*, eoe, affirmative action, diversity, inclusion,
        belonging, accommodation*, privacy notice, privacy policy, privacy statement, applicant privacy,
        data protection notice, disclaimer, legal notice, notice to, e verify, fraud alert, recruitment fraud, scam*,
        how to apply, to apply, application process, application instructions, application deadline, interview*,
        hiring process, recruitment process, recruiting process, selection process, our process, next steps, agencies,
        non discrimination, fair chance, datenschutzhinweis*, bewerbung*, kontakt, processus de recrutement, postuler,
        proceso de selección, sollicit*, processo seletivo""",
    Section.REQUIRED: """requirement*, required, qualification*, must have*, skill*, experience, education, competenc*,
        about you, who you are, you are, you bring, you'll bring, you will bring, you have, you'll have, you need,
        you'll need, you will need, looking for, we look for, we need, we expect, we require, ideal, your profile,
        your background, good fit, great fit, you should have, what it takes, knowledge, abilities, certification*,
        licens*, licenc*, person specification, criteria, stack, technolog*, tools, expertise, anforderung*, profil,
        qualifikation*, bringst, bringen sie, mitbring*, voraussetzung*, zeichnet dich, compétences, exigences,
        prérequis, requisitos, perfil, buscamos, requisiti, profilo, competenze, profiel, functie eisen, functie-eisen,
        vereisten, wie ben jij, breng je, wij vragen, wymagania, oczekujemy, kvalifikation*, om dig, דרישות""",
    Section.BENEFITS: """benefit*, perk*, we offer, we can offer, we provide, on offer, our offer, in it for you,
        you'll get, you get, you will get, you'll receive, you will receive, compensation, salary, pay, wage*, rewards,
        why join, why work, why you'll love, why you will love, why us, why choose, expect from us, in return,
        work life balance, time off, wellness, wellbeing, well being, we take care, the package, remuneration,
        wir bieten, bieten wir, wir dir bieten, wir ihnen bieten, unser angebot, vorteile, warum wir, avantages,
        nous offrons, nous proposons, nous rejoindre, ofrecemos, se ofrece, beneficios, oferecemos, offriamo,
        wij bieden, bieden wij, bieden we, ons aanbod, arbeidsvoorwaarden, oferujemy, vi erbjuder, vi tilbyder""",
    Section.DUTIES: """responsibilit*, duties, role, position, job description, job summary, job overview, the job,
        job purpose, the opportunity, this opportunity, you'll do, you will, you'll be, you'll work, you'll own,
        you'll build, will you do, you do, essential function*, job functions, accountabilities, tasks, your mission,
        impact, day to day, day in the life, success, the work, the challenge, summary, aufgabe*, tätigkeit*, rolle,
        stellenbeschreibung, missions, le poste, du poste, responsabilités, funciones, responsabilidades, tareas,
        puesto, atividades, mansioni, responsabilità, taken, functie, ga je doen, werkzaamheden, obowiązk*,
        arbetsuppgifter, opgaver, התפקיד""",
    Section.COMPANY: """about us, who we are, who are we, company description, company overview, the company,
        our company, company profile, our mission, our story, our vision, our values, core values, our culture,
        what we do, life at, mission statement, organization overview, the organization, the organisation,
        our investors, guiding principles, über uns, wer wir sind, unternehmen*, qui sommes nous, l'entreprise,
        à propos de nous, quiénes somos, sobre nosotros, la empresa, sobre nós, quem somos, chi siamo, over ons,
        wie zijn wij, o nas, om oss, om os, we're different, makes us different, sets us apart""",
}

WORDING = {
    Cue.ASKS: """experience with, experience in, experience using, experience of, experienced in, experienced with,
        years of experience, years experience, years in, bachelor*, high school diploma, knowledge of, proficien*,
        familiar*, understanding of, expertise in, skilled in, fluent, fluency, degree in, background in, must have,
        must know, must hold, must possess, you have, you bring, you know, you need, you'll need, is a plus,
        nice to have, requirements, qualifications, stack, we use, written in, built with, built on, built in,
        we work with, erfahrung*, kenntnis*, maîtrise*, connaissance*, expérience en, expérience avec, experiencia en,
        experiencia con, conocimiento*, conhecimento*, conoscenza, ervaring met, kennis van, znajomość, ניסיון,
        skills in, foundation in, comfortable with, experience working, experience as, experience from,
        experience within, knowledge in""",
    Cue.ROLE: """you will, you'll, you would, looking for, look for, seeking, seeks, searching for, is hiring,
        are hiring, we're hiring, is recruiting, we need someone, need a, need an, needs a, needs an, this role,
        the role, this position, the position, this job, responsible for, responsibilities, your job, your role,
        your mission, join us as, team as, will be, will lead, will work, will support, will own, will manage,
        will help, suchen, sucht, du wirst, verantwort*, deine aufgabe*, ihre aufgabe*, recherch*, vous serez,
        vous aurez, tu seras, vos missions, buscamos, busca, procuramos, cerchiamo, zoeken, op zoek, szukamy,
        poszukujemy, söker, søger""",
    Cue.MUST: """required, require, requires, must, mandatory, essential, erforderlich, zwingend, voraussetzung,
        obligatoire, requis*, exigé*, indispensable, imprescindible, obligatorio, obrigatório, vereist""",
    Cue.IDEALLY: """ideally, preferably, preference for, preference will, preference given, we prefer, bonus points,
        bonus if, bonus for, even better, plus if, nice if, great if, optionally, extra credit, idealerweise,
        vorzugsweise, bestenfalls, idéalement, de préférence, idealmente, preferiblemente, preferentemente, se valorará,
        se valora, preferencialmente, preferibilmente, bij voorkeur, mile widzian*""",
    Cue.PLUS: """preferred, preferable, desirable, desired, a plus, big plus, huge plus, strong plus, definite plus,
        major plus, added plus, pluses, plusses, a bonus, big bonus, added bonus, nice to have*, good to have,
        an advantage, added advantage, advantageous, an asset, strong asset, beneficial, is helpful, are helpful,
        be helpful, highly valued, is valued, appreciated, is welcome, optional, von vorteil, wünschenswert, ein plus,
        un plus, un atout, apprécié*, souhaité*, deseable, valorable, desejável, diferencial, gradit*, een pré,
        pluspunt, meriterande, en fordel""",
    Cue.NOT_NEEDED: """not required, not essential, not mandatory, not necessary, not a must, not a requirement,
        kein muss""",
    Cue.BLURB: """founded in, founded by, was founded, established in, headquartered, is a leading, is the leading,
        a global leader, the global leader, world leader, market leader, world's leading, world's largest,
        world's first, leading provider, our mission, on a mission, our vision, backed by, trusted by, we've raised,
        we have raised, has raised, in funding, our investors, our customers include, our clients include,
        customers like, customers such as, customers including, companies like, companies such as, companies including,
        organizations like, organizations including,
        used by, brands like, fastest growing, we are a, we're a, we are an, we're an, we are the, we're the,
        our client is, our founders, nasdaq, nyse, employees worldwide, we believe, follow us, visit us, learn more,
        gegründet, wir sind ein*, führende*, nous sommes un*, fondée en, créée en, somos un*, somos uma, fundada en,
        empresa líder, wij zijn een""",
    Cue.PERK: """401 k, 401k, 403 b, paid time off, pto, parental leave, paid holidays, annual leave, vacation days,
        days of vacation, health insurance, medical insurance, dental insurance, life insurance, dental and vision,
        medical  dental, health  dental, dental  vision, stock options, salary range, pay range, base salary, base pay,
        compensation package, compensation range, total compensation, competitive salary, competitive pay,
        benefits package, benefits include, our benefits, comprehensive benefits, we offer, tuition reimbursement,
        tuition assistance, stipend, learning budget, training budget, development budget, employee discount*,
        employee assistance, gym membership, pension scheme, language classes, language courses, wellbeing program*,
        wir bieten,
        urlaubstage, tage urlaub, altersvorsorge, nous offrons, mutuelle, tickets restaurant, ofrecemos, seguro médico,
        wij bieden, vakantiedagen""",
    Cue.LEGAL: """equal opportunity, equal opportunities, equal employment, affirmative action, without regard to,
        regardless of race, regardless of age, regardless of gender, sexual orientation, gender identity,
        veteran status, national origin, reasonable accommodation*, reasonable adjustment*, an accommodation,
        not discriminate, privacy notice, privacy policy, privacy statement, your personal data,
        your personal information, your data will, process your, your application, by applying, by submitting,
        apply via, apply through, apply online, apply now, to apply please, current employees, internal applicants,
        e verify, fair chance, criminal histor*, arrest and conviction, unsolicited, recruitment agencies, scam*,
        will never ask, our hiring process, the hiring process, our recruitment process, our interview process,
        the interview process, the application process, your resume, your cv, cover letter, please contact,
        datenschutzerklärung, deine bewerbung, ihre bewerbung, schwerbehindert*, votre candidature, vos données,
        situation de handicap, igualdad de oportunidades, tus datos, sus datos, je sollicitatie, application must,
        applications must, application should, its recruiting process*, our recruiting process*, interviews will,
        covered by a collective, teaching portfolio, list of publications, assessment committee, must be attached""",
    Cue.DENIES: "no, non, not, n't, don't, won't, doesn't, isn't, aren't, kein, keine, nicht",
    Cue.OTHERS: """collaborat*, partner*, liais*, coordinate, interface, closely, functionally, alongside, report,
        reports, reporting, head of, director of, vp of, president of, chief of, team across, teams across,
        team including, teams including""",
}

# The line under one of these says where a board files the ad.
FILING_LABELS = frozenset(
    {"job function", "job category", "job family", "department", "category", "reports to", "industries"}
)
# A heading with one of these words names a duty, as in "Benefits administration".
DUTY_NOUNS = frozenset(
    """administration analysis analytics compliance coordination design leadership management
    operations oversight planning processing strategy""".split()  # noqa: SIM905
)
DUTY_VERBS = frozenset(
    """administer analyse analyze assist build conduct coordinate create define deploy design develop ensure
    implement install lead maintain manage monitor operate oversee perform prepare process review
    troubleshoot write""".split()  # noqa: SIM905
)


class Phrases[T]:
    def __init__(self, table: dict[T, str]) -> None:
        rows = [(label, phrase.strip()) for label, phrases in table.items() for phrase in phrases.split(",")]
        self._labels = [label for label, _ in rows]
        patterns = [f" {fold(phrase[:-1])}" if phrase.endswith("*") else f" {fold(phrase)} " for _, phrase in rows]
        self._automaton = AhoCorasick(patterns)

    def find(self, folded: str, offset: int = 0) -> list[tuple[int, int, T]]:
        """The start, end and label of each phrase in a folded text that begins at `offset`."""
        hits = self._automaton.find_matches_as_indexes(f" {folded} ", True)
        if not hits:
            return []
        return [(offset + start, offset + end - 2, self._labels[pattern]) for pattern, start, end in hits]


@cache
def headings() -> Phrases[Section]:
    return Phrases(HEADINGS)


@cache
def wording() -> Phrases[int]:
    return Phrases(WORDING)
