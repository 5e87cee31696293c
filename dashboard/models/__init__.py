from dashboard.models.cases import Case, Source
from dashboard.models.identifiers import Holding, Identifier
from dashboard.models.jobs import Chunk, Job
from dashboard.models.people import Account, Provider, Verdict
from dashboard.models.posts import Post, Thread
from dashboard.models.spans import ModelVersion, Span
from dashboard.models.uploads import Rejection, Upload

__all__ = [
    "Account",
    "Case",
    "Chunk",
    "Holding",
    "Identifier",
    "Job",
    "ModelVersion",
    "Post",
    "Provider",
    "Rejection",
    "Source",
    "Span",
    "Thread",
    "Upload",
    "Verdict",
]
