class InputError(Exception):
    """Something that the user can put right. The message names the cause in one line."""
