"""What a database holds, whatever file it came in."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from dashboard.readers.databases.decoder import Decoder, sample_of
from dashboard.readers.databases.forums import Forum
from dashboard.readers.databases.joining import Join
from dashboard.readers.databases.tables import Database
from dashboard.readers.records import Contents, Rejected, Row, reject
from extraction.errors import InputError


def contents_of(database: Database, forums: list[Forum], encoding: str) -> Contents:
    filled = [forum for forum in forums if forum.has_posts]
    if not filled:
        table = forums[0].parts["posts"].table.name
        raise InputError(
            f"This is a {forums[0].engine.name} database, but its posts table ({table}) is empty. "
            + next(iter(database.faults.values()), "Ask for a dump with the tables' data.")
        )
    decoders = [
        Decoder(sample_of(forum), database.encoding or encoding, database.declared_encoding) for forum in filled
    ]
    joins = [Join(forum, decoder, database.cut) for forum, decoder in zip(filled, decoders, strict=True)]
    names = _names({join.forum.label: join.name() for join in joins})
    engines = " and ".join(dict.fromkeys(forum.engine.name for forum in filled))
    description = f"{engines} database ({database.kind})" + f", {len(names)} forums" * (len(names) > 1)
    if garbling := decoders[0].garbling:
        description += f", {garbling}"
    rows = _rows(database, joins, names if len(names) > 1 else {})
    return Contents(description, rows, decoders[0].encoding, names[filled[0].label] if len(names) == 1 else "")


def _names(by_label: dict[str, str]) -> dict[str, str]:
    """Two forums never share a name, since their members are different people."""
    if len(by_label) == 1:
        return by_label
    uses = Counter(by_label.values())
    return {
        label: (f"{name} ({label})" if uses[name] > 1 else name) if name else label for label, name in by_label.items()
    }


def _rows(database: Database, joins: list[Join], names: dict[str, str]) -> Iterator[Row | Rejected]:
    numbers = count(1)
    for join in joins:
        yield from join.rows(numbers, names.get(join.forum.label, ""))
    # Those of the tables that were read have been reported in their place.
    read = {part.table.name for join in joins for role, part in join.forum.parts.items() if role != "settings"}
    yield from (reject(next(numbers), fault, table) for table, fault in database.faults.items() if table not in read)
