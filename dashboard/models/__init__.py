from dashboard.models import links, members, notes, references, searching, watching  # noqa: F401
from dashboard.models.cases import Case, Source
from dashboard.models.corrections import Correction, Edit, Term
from dashboard.models.identifiers import Holding, Identifier
from dashboard.models.jobs import Chunk, Job
from dashboard.models.people import Account, Provider, Verdict
from dashboard.models.posts import Post, Thread
from dashboard.models.retrainings import Retraining
from dashboard.models.spans import Span
from dashboard.models.uploads import Rejection, Upload
from dashboard.models.versions import Activation, ModelVersion, Reading

__all__ = [
    "Account",
    "Activation",
    "Case",
    "Chunk",
    "Correction",
    "Edit",
    "Holding",
    "Identifier",
    "Job",
    "ModelVersion",
    "Post",
    "Provider",
    "Reading",
    "Rejection",
    "Retraining",
    "Source",
    "Span",
    "Term",
    "Thread",
    "Upload",
    "Verdict",
]
