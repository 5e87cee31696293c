from extraction.identifiers import find_identifiers


def found(text: str) -> list[str]:
    """What the text holds, as "kind value", with a "!" after a value that failed its checksum."""
    return [f"{item.kind} {item.value}{'' if item.valid else '!'}" for item in find_identifiers(text)]


def spans(text: str) -> list[str]:
    return [text[item.start : item.end] for item in find_identifiers(text)]
