from seam.edge.slow_lane import handlers
from zones.jobcache_app.sessions.models import EDGE

HANDLERS = handlers(EDGE)
