from seam.edge.deliveries import Receiver
from seam.messages.lanes import Deliver
from seam.messages.radar import SCHEMA_VERSION, RadarList
from zones.careervector.workspaces.models import EDGE

HANDLERS = {Deliver: Receiver(EDGE, RadarList, lambda listing: [role.id for role in listing.roles], SCHEMA_VERSION)}
