from datetime import timedelta

from django.test import Client
from django.utils import timezone

from apps.accounts.models import SignInLink
from apps.accounts.services import sign_in_token_create
from tests.apps.factories import HTMX


def test_health_needs_no_sign_in():
    assert Client().get("/healthz").json() == {"status": "ok"}


def test_a_link_signs_in_once(admin):
    link = f"/sign-in/{sign_in_token_create(admin)}/"
    first, second = Client(), Client()
    assert first.get(link, follow=True).request["PATH_INFO"] == "/agents/"
    refused = second.get(link, follow=True)
    assert refused.request["PATH_INFO"] == "/sign-in/"
    assert "has been used or has expired" in refused.text


def test_an_expired_link_signs_nobody_in(admin):
    token = sign_in_token_create(admin)
    SignInLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().get(f"/sign-in/{token}/", follow=True).request["PATH_INFO"] == "/sign-in/"


def test_a_links_token_is_not_stored(admin):
    assert sign_in_token_create(admin) not in str(list(SignInLink.objects.values()))


def test_a_dialog_whose_session_ended_sends_the_whole_page_to_sign_in():
    response = Client().get("/activity/", headers=HTMX | {"HX-Current-URL": "http://testserver/agents/?page=2"})
    assert response["HX-Redirect"] == "/sign-in/?next=/agents/%3Fpage%3D2"


def test_a_wrong_password_is_refused(admin):
    admin.set_password("a long passphrase")
    admin.save()
    stranger = Client()
    assert stranger.post("/sign-in/", {"login": "admin", "password": "a wrong one"}).status_code == 200
    assert stranger.post("/sign-in/", {"login": "admin", "password": "a long passphrase"}).status_code == 302
