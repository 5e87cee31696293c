"""What the shapes of all requests and answers are built from."""

from typing import Annotated, Any, Self

from pydantic import AliasPath, BaseModel, BeforeValidator, ConfigDict, Field

from extraction.decoding import storable

# Every database's integer holds it.
LARGEST_NUMBER = 2**53
Number = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
# In JSON, neither true nor "1" is a number.
StrictNumber = Annotated[Number, Field(strict=True)]
Text = Annotated[str, BeforeValidator(lambda value: storable(value) if isinstance(value, str) else value)]


class In(BaseModel):
    # A misspelled field must not pass for one that was left out.
    model_config = ConfigDict(extra="forbid")


class Out(BaseModel):
    model_config = ConfigDict(from_attributes=True, populate_by_name=True)

    @classmethod
    def of(cls, record: object, **more: object) -> Self:
        """Takes each field from `more`, or else from the record."""
        return cls.model_validate(_Overlay(record, more) if more else record)


class _Overlay:
    def __init__(self, record: object, more: dict[str, object]) -> None:
        vars(self).update(more, _record=record)

    def __getattr__(self, name: str) -> object:
        return getattr(self._record, name)


def at(path: str, **options: Any) -> Any:
    """A field that lies deeper in the record, as "source.name" does."""
    return Field(validation_alias=AliasPath(*path.split(".")), **options)


class Named(Out):
    id: int
    name: str


class FilePlace(Out):
    name: str = Field(description="The file as it was given, or as it is named in its archive.")
    sha256: str
    line: int = Field(description="Or the post's number in the file, where lines mean nothing.")


class AccountName(Named):
    source: str = at("source.name", description="The forum.")
    provider_id: int | None
