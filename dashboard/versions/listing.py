"""The models that a case can see, as its page lists them."""

from typing import NamedTuple

from dashboard.models import Case, ModelVersion, Retraining
from dashboard.versions.lineage import Lineage
from dashboard.versions.serving import activations_of, shipped_model
from extraction.training import gate

OUTCOMES = {
    gate.BETTER: "Better",
    gate.EQUAL: "As good",
    gate.UNPROVEN: "Too little evidence",
    gate.WORSE: "Worse",
}


class Version(NamedTuple):
    model: ModelVersion
    # Only for one that this case trained.
    retraining: Retraining | None
    # False for the case's own model when it comes from one that has been withdrawn.
    usable: bool

    @property
    def origin(self) -> str:
        if self.retraining:
            return "Retrained in this case"
        return "Shared by another case" if self.model.case_id else "Installed" if self.model.tagger else "Shipped"

    @property
    def outcome(self) -> str:
        return OUTCOMES[self.retraining.outcome] if self.retraining else ""


def versions_of(case: Case, lineage: Lineage) -> list[Version]:
    """The newest first. An installed model may hold a case's data, so only those that it has read see it."""
    shipped = shipped_model()
    own = case.retrainings.exclude(model=None).select_related("started_by", "model", "compared_with")
    records = {record.model_id: record for record in own.defer("changes", "edits", "verdicts", "sellers")}
    installed = set(activations_of(case).filter(model__case=None).values_list("model", flat=True))
    versions = [
        Version(model, records.get(pk), usable)
        for pk, model in sorted(lineage.versions.items(), reverse=True)
        if ((usable := lineage.may_serve(model, case)) and (model.shared_at or pk in installed)) or pk in records
    ]
    return [*versions, Version(shipped, None, True)]
