from seam.dispatch import Handlers
from seam.messages.roles import GetRole
from zones.core.roles.queries import role_detail

HANDLERS: Handlers = {GetRole: lambda request: role_detail(request.id)}
