"""The top ten recommendations for each résumé, beside the top ten by match alone, for a reader to judge.

jobcache shell -v0 -c "from benchmarks.radar_fit import report; report('../shared/resumes')"

It runs on the roles of JOBCACHE_HOME, with a résumé and nothing else, and deletes the workspaces that it makes.
"""

from pathlib import Path

from django.utils import timezone

from seam.messages.roles import RoleCard
from seam.messages.search import Search
from zones.careervector.facts import note_profile
from zones.careervector.radar.operations import visit
from zones.careervector.resumes.operations import add_resume
from zones.careervector.searching.operations import search
from zones.careervector.workspaces.operations import create_workspace, delete_workspace
from zones.core.lanes.operations import Round

RESUMES = (
    "derived-word-table-courier.docx",
    "derived-word-table-finance.docx",
    "derived-word-text-box-nurse.docx",
    "five-pages-wkhtmltopdf-jane-fullstacker.pdf",
    "jsonresume-career-changer.json",
    "jsonresume-new-grad.json",
    "jsonresume-senior-engineer.json",
    "word-accountant.docx",
    "word-desktop-support.docx",
    "word-molly-adams.docx",
)


def _line(role: RoleCard) -> str:
    return f"{role.title[:48]} @{(role.company or '')[:12]} [{role.seniority or '-'}, {role.min_years or '-'}y]"


def report(folder: str, names: tuple[str, ...] = RESUMES) -> None:
    for name in names:
        workspace, _ = create_workspace(now=timezone.now())
        add_resume(workspace, Path(folder, name).read_bytes(), now=timezone.now())
        profile = note_profile(workspace)
        Round().run()
        recommended = visit(workspace, now=timezone.now(), limit=10).roles
        matched = search(workspace, Search(sort="match", limit=10), now=timezone.now()).answer.results.roles
        print(f"\n{name} {profile.filters.include}: {' '.join(profile.abilities.skills if profile.abilities else ())}")
        for place in range(10):
            print(*(f"{_line(roles[place]) if place < len(roles) else '':78}" for roles in (recommended, matched)))
        delete_workspace(workspace, now=timezone.now())
