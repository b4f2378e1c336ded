"""CareerVector's one way to Core."""

from seam.dispatch import Caller

core = Caller("careervector")
