"""Where the data that ships in the package lies."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
CORPUS = DATA / "corpus"
ROLES = DATA / "roles"
OWNERS = DATA / "owners"
LEXICONS = DATA / "lexicons"
SHIPPED_MODEL = DATA / "model"
JUDGES = DATA / "judges"
