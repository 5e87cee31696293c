"""Which model came from which, and which cases each may serve."""

from collections.abc import Iterator

from dashboard.models import Case, ModelVersion


class Lineage:
    def __init__(self) -> None:
        self.versions = ModelVersion.objects.select_related("shared_by", "parent").in_bulk()

    def of(self, model: ModelVersion) -> Iterator[ModelVersion]:
        """The model, then its ancestors from the nearest."""
        yield (model := self.versions.get(model.pk, model))
        while model.parent_id:
            yield (model := self.versions[model.parent_id])

    def may_serve(self, model: ModelVersion, case: Case | None) -> bool:
        """Without a case, all of them. A model remembers what its ancestors learned, so each case that has taught it
        must have shared the last version that it made."""
        own = heir = case.pk if case else None
        for version in self.of(model):
            if version.erased or (version.case_id not in (None, own, heir) and not version.shared_at):
                return False
            heir = version.case_id
        return True
