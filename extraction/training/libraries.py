"""Training needs libraries that serving does without."""

from collections.abc import Iterator
from contextlib import contextmanager

from extraction.errors import InputError


@contextmanager
def training_libraries() -> Iterator[None]:
    """Wraps the import of a module that needs them."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"Training needs {error.name}. Use `./run train`, which installs it, or install Hostscope's `train` extra."
        ) from None
