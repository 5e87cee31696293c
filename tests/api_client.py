"""A client for the API's tests."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from dashboard.access.tokens import issue_token


class Api:
    """Each call asserts its status, and returns the JSON."""

    def __init__(self, user):
        self.secret = issue_token(user, "Test")
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.secret}"})

    def get(self, path, status=200, /, **query):
        return self._read(self.client.get(self._url(path), query or None), status)

    def post(self, path, status=200, /, **body):
        return self._read(self.client.post(self._url(path), body, "application/json"), status)

    def upload(self, case, *paths, status=202, **options):
        files = [SimpleUploadedFile(path.name, path.read_bytes()) for path in paths]
        return self._read(self.client.post(f"/api/cases/{case.pk}/uploads/", {"files": files, **options}), status)

    def every(self, path, **query):
        page = self.get(path, **query)
        return page["items"] + (self.every(page["next"]) if page["next"] else [])

    @staticmethod
    def _url(path):
        return path if path.startswith("http") else f"/api/{path}"

    @staticmethod
    def _read(answer, status):
        assert answer.status_code == status, answer.content.decode()
        return answer.json() if answer.content else None
