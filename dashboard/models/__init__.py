"""Import model classes from here, and a constant or function from the module that defines it."""

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case, Source
from dashboard.models.corrections import Correction, Edit, Term
from dashboard.models.identifiers import Holding, Identifier
from dashboard.models.jobs import Chunk, Job, Skip
from dashboard.models.links import Clue, CommonMark, Decision, Link
from dashboard.models.members import Membership, Role, Token
from dashboard.models.notes import Note, Status, Tag
from dashboard.models.people import Account, Provider, Verdict
from dashboard.models.posts import Post, ShelvedCorrection, Sighting, Thread
from dashboard.models.references import ListMatch, ListPart, ReferenceList
from dashboard.models.reporting import ExportSeed, Tally
from dashboard.models.retrainings import Retraining
from dashboard.models.searching import (
    NameEntry,
    PostEntry,
    PostPrice,
    ProviderEntry,
    ProviderPrice,
    Rate,
    SavedSearch,
    Unindexed,
)
from dashboard.models.spans import Span
from dashboard.models.uploads import Draft, Rejection, Upload, UploadMember
from dashboard.models.versions import Activation, ModelVersion, Reading
from dashboard.models.watching import Alert, Chronicle, Place, Screening, Watch

__all__ = [
    "Account",
    "Activation",
    "Alert",
    "Case",
    "CaseRecord",
    "Chronicle",
    "Chunk",
    "Clue",
    "CommonMark",
    "Correction",
    "Decision",
    "Draft",
    "Edit",
    "ExportSeed",
    "Holding",
    "Identifier",
    "Job",
    "Link",
    "ListMatch",
    "ListPart",
    "Membership",
    "ModelVersion",
    "NameEntry",
    "Note",
    "Place",
    "Post",
    "PostEntry",
    "PostPrice",
    "Provider",
    "ProviderEntry",
    "ProviderPrice",
    "Rate",
    "Reading",
    "ReferenceList",
    "Rejection",
    "Retraining",
    "Role",
    "SavedSearch",
    "Screening",
    "ShelvedCorrection",
    "Sighting",
    "Skip",
    "Source",
    "Span",
    "Status",
    "Tag",
    "Tally",
    "Term",
    "Thread",
    "Token",
    "Unindexed",
    "Upload",
    "UploadMember",
    "Verdict",
    "Watch",
]
