import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from apps.accounts.tokens import api_token_create


class Api:
    """Calls with a token of `user`'s. Each returns the reply's JSON, having checked for success or for `status`."""

    def __init__(self, user, **limits):
        self.token = api_token_create(user=user, name="Tests", **limits)
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def get(self, path, status=None, /, **query):
        return _checked(self.client.get(f"/api/v1/{path}", query), status)

    def send(self, method, path, body=None, status=None):
        data = "" if body is None else json.dumps(body)
        return _checked(self.client.generic(method, f"/api/v1/{path}", data, "application/json"), status)

    def post(self, path, body=None, status=None):
        return self.send("POST", path, body, status)

    def put(self, path, body=None, status=None):
        return self.send("PUT", path, body, status)

    def delete(self, path, status=None):
        return self.send("DELETE", path, None, status)

    def upload(self, path, status=None, **fields):
        return _checked(self.client.post(f"/api/v1/{path}", fields), status)

    def download(self, path):
        return self.client.get(f"/api/v1/{path}").getvalue()

    def listed(self, path, key="name", **query):
        return [item[key] for item in self.get(path, **query)["items"]]


def file(name, content):
    return SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())


def _checked(response, status):
    """For an error, returns what is under its key `error`."""
    assert response.status_code == status if status else response.status_code < 300, response.content
    if response.status_code == 204:
        return None
    return response.json()["error"] if response.status_code >= 400 else response.json()
