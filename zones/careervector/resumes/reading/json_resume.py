"""A JSON Resume (jsonresume.org), laid out as the text that its themes print."""

import msgspec

from zones.careervector.resumes.reading.limits import Unreadable

# Each section's heading, and the fields of an entry by line.
_SECTIONS = {
    "work": ("Experience", "position", "name company location", "startDate endDate", "summary", "highlights"),
    "volunteer": ("Volunteering", "position", "organization", "summary", "highlights"),
    "projects": ("Projects", "name", "description", "highlights", "keywords"),
    "skills": ("Skills", "name keywords"),
    "certificates": ("Certifications", "name"),
    "education": ("Education", "studyType area", "institution", "courses"),
    "publications": ("Publications", "name", "summary"),
    "awards": ("Awards", "title", "summary"),
    "languages": ("Languages", "language fluency"),
    "interests": ("Interests", "name keywords"),
}


def json_resume_text(text: str) -> str:
    try:
        resume = msgspec.json.decode(text, type=dict[str, object])
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(f"This JSON cannot be read ({error}). Mend it, or paste the résumé as text.") from None
    if not resume.keys() & {"basics", *_SECTIONS}:
        raise Unreadable('This JSON is not a JSON Resume: it has no "basics", "work" or "skills". Paste the text.')
    basics = resume.get("basics")
    place = basics.get("location") if isinstance(basics, dict) else None
    lines = [_line(basics, "name"), _line(basics, "label"), _line(place, "city region countryCode")]
    if summary := _line(basics, "summary"):
        lines += ["Summary", summary]
    for key, (heading, *layout) in _SECTIONS.items():
        if (entries := resume.get(key)) and isinstance(entries, list):
            lines += [heading, *(_line(entry, fields) for entry in entries for fields in layout)]
    return "\n".join(lines)


def _line(entry: object, fields: str) -> str:
    if not isinstance(entry, dict):
        return entry if isinstance(entry, str) else ""
    if fields == "startDate endDate":
        return f"{entry['startDate']} – {entry.get('endDate') or 'Present'}" if entry.get("startDate") else ""
    values = [entry.get(field) for field in fields.split()]
    texts = [each for value in values for each in (value if isinstance(value, list) else [value])]
    return ("\n" if fields == "highlights" else ", ").join(each for each in texts if each and isinstance(each, str))
