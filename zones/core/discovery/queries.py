"""What is known of an employer already."""

from seam.names import name_key
from zones.core.capture.models import Board
from zones.core.roles.models import Company


def company_called(name: str) -> Company | None:
    return Company.objects.filter(aliases__key=name_key(name)).first() if name else None


def working_board(company: Company) -> Board | None:
    """An employer whose board is empty or gone may have moved to another platform."""
    boards = company.boards.filter(removing=False)
    return boards.filter(tried_at=None).first() or boards.filter(ads__isnull=False, ads__closed_at=None).first()
