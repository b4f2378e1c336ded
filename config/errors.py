class SetupError(Exception):
    """Something that the operator can cure. The message says how, and is shown without a traceback."""
