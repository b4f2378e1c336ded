"""CareerVector's database alias."""

CAREERVECTOR = "careervector"
