from django.utils import timezone

from seam.dispatch import Handlers
from seam.messages.capture import AskForEmployer, FindAsked, GetCaptureState
from zones.core.capture import asking, queries

HANDLERS: Handlers = {
    GetCaptureState: queries.capture_state,
    AskForEmployer: lambda request: asking.ask(request.text, now=timezone.now()),
    FindAsked: lambda request: asking.find(request.text, now=timezone.now()),
}
