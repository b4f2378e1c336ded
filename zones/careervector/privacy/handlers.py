from seam.edge.slow_lane import handlers
from zones.careervector.workspaces.models import EDGE

HANDLERS = handlers(EDGE)
