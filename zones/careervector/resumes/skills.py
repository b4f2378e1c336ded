"""A résumé's skills: what the lexicon finds in its text, under the person's own removals and additions."""

from collections.abc import Iterable

import msgspec

from seam.messages.base import Invalid
from seam.skills.lexicon import Skill
from seam.skills.matcher import Matcher, alias_key
from zones.careervector.resumes.models import Resume
from zones.careervector.resumes.reading.skills import VERSION, skills_in
from zones.careervector.resumes.types import MAX_CUSTOM_SKILLS, MAX_SKILLS, MAX_TERM_LENGTH, ResumeSkill

Keyed = dict[str, ResumeSkill]


def stamp(matcher: Matcher) -> str:
    return f"{VERSION}:{matcher.version}"


def stored(rows: object) -> tuple[ResumeSkill, ...]:
    return msgspec.convert(rows, tuple[ResumeSkill, ...])


def settle(resume: Resume, matcher: Matcher, *, add: Iterable[str] = (), remove: Iterable[str] = ()) -> None:
    """Read the text with this lexicon, apply the changes, and set the résumé's lists. The caller saves."""
    found = {skill.id: _known(skill, added=False) for skill in skills_in(resume.text, matcher)[:MAX_SKILLS]}
    added, removed = _as_known_today(resume.added, matcher), _as_known_today(resume.removed, matcher)
    for term in remove:
        skill = _typed(term, matcher)
        added.pop(_key(skill), None)
        if _key(skill) in found:
            removed[_key(skill)] = skill
    new = [_typed(term, matcher) for term in add]
    for skill in new:
        removed.pop(_key(skill), None)
        added.setdefault(_key(skill), skill)
    skills = [*(skill for key, skill in found.items() if key not in removed or key in added)]
    skills += [skill for key, skill in added.items() if key not in found]
    if new and (len(skills) > MAX_SKILLS or sum(skill.custom for skill in skills) > MAX_CUSTOM_SKILLS):
        raise Invalid(f"A résumé holds {MAX_SKILLS:,} skills, {MAX_CUSTOM_SKILLS} of them custom. Remove some first.")
    resume.added, resume.removed = msgspec.to_builtins([list(added.values()), list(removed.values())])
    resume.skills, resume.read_with = msgspec.to_builtins(skills), stamp(matcher)


def _key(skill: ResumeSkill) -> str:
    return skill.id or f"custom:{alias_key(skill.name)}"


def _known(skill: Skill, *, added: bool) -> ResumeSkill:
    return ResumeSkill(skill.name, skill.id, skill.kind, added=added)


def _typed(term: str, matcher: Matcher) -> ResumeSkill:
    term = " ".join(term.split())
    if skill := matcher.lookup(term):
        return _known(skill, added=True)
    if len(term) > MAX_TERM_LENGTH or not term.isprintable() or not any(map(str.isalnum, term)):
        raise Invalid(f"A skill is a word or a short phrase, of at most {MAX_TERM_LENGTH} characters.")
    return ResumeSkill(term, custom=True, added=True)


def _as_known_today(rows: object, matcher: Matcher) -> Keyed:
    """A renamed skill keeps its id, a merged one's name is a spelling of its heir, and a deleted one is a phrase."""
    skills = []
    for old in stored(rows):
        skill = matcher.skills.get(old.id or "") or matcher.lookup(old.name)
        skills.append(_known(skill, added=True) if skill else ResumeSkill(old.name, custom=True, added=True))
    return {_key(skill): skill for skill in skills}
