"""The whole authorization code flow, against an OpenID Connect provider on loopback."""

from urllib.parse import parse_qs, urlsplit

import httpx2
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from environ import Env
from oidc_provider_mock import run_server_in_thread

from apps.accounts.models import Invitation, User
from apps.accounts.people import person_deactivate
from evalconsole import sign_in_settings
from tests.api.calling import Api
from tests.apps.people import logged, person, user_in
from tests.support.servers import JsonServer, Response, in_order

# The provider's own use of Authlib.
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.fixture(scope="module")
def issuer():
    with run_server_in_thread() as server:
        yield f"http://localhost:{server.server_port}"


@pytest.fixture
def use(settings, monkeypatch):
    def use(issuer):
        for name, value in {"ISSUER": issuer, "CLIENT_ID": "console", "CLIENT_SECRET": "s3cr3t"}.items():
            monkeypatch.setenv(f"EVALCONSOLE_OIDC_{name}", value)
        settings.OIDC_ISSUER, settings.SOCIALACCOUNT_PROVIDERS = issuer, sign_in_settings.oidc_providers(Env())

    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # the provider has no TLS
    return use


@pytest.fixture
def come_back(issuer, use):
    """Signs in at the provider, and returns the address to which it sends the browser."""

    def come_back(browser, sub, start="/sso/oidc/", **claims):
        httpx2.put(f"{issuer}/users/{sub}", json=claims, trust_env=False).raise_for_status()
        there = browser.get(start)["Location"]
        assert parse_qs(urlsplit(there).query)["code_challenge_method"] == ["S256"]
        return httpx2.post(there, data={"sub": sub}, trust_env=False).headers["Location"]

    use(issuer)
    return come_back


@pytest.fixture
def sso(come_back):
    """Returns the username that was signed in, or else the page with the refusal."""

    def sso(sub, email, verified=True):
        browser, claims = Client(), {} if verified is None else {"email_verified": verified}
        page = browser.get(come_back(browser, sub, email=email, **claims), follow=True)
        return user_in(browser) or page.text

    return sso


def test_nobody_joins_unless_the_operator_or_an_admin_says_so(sso):
    assert "There is no account for sam@example.test" in sso("1", "sam@example.test")
    assert not User.objects.exists()
    assert logged("action", "refused") == [("Failed to sign in with single sign-on", True)]


def test_the_operators_domains_join_with_the_operators_role(sso, settings, admin):
    settings.OIDC_DOMAINS, settings.OIDC_ROLE = ["example.test"], "editor"
    assert sso("1", "Admin@Example.test") == "admin2"
    assert User.objects.filter(username="admin2", role="editor", password__startswith="!").exists()
    assert logged("who", "action") == [("admin2", "Signed in with single sign-on")]
    for email in ["sam@badexample.test", "sam@sub.example.test", "example.test@other.test"]:
        assert "There is no account" in sso("2", email)


def test_an_invited_address_joins_with_the_invitations_role(sso, admin):
    Api(admin).post("invitations/", {"email": "sam@example.test", "role": "admin"})
    assert sso("1", "sam@example.test") == "sam"
    assert (User.objects.get(username="sam").role, Invitation.objects.count()) == ("admin", 0)


@pytest.mark.parametrize("verified", [False, "false", None])
def test_an_unverified_address_opens_no_account_invitation_or_domain(sso, settings, admin, verified):
    settings.OIDC_DOMAINS = ["*"]
    person("admin", "sam")
    Api(admin).post("invitations/", {"email": "kim@example.test"})
    for name in ["sam", "kim", "new"]:
        assert "did not confirm" in sso(name, f"{name}@example.test", verified)
    assert list(User.objects.values_list("sso_identity", flat=True)) == ["", ""]


def test_after_the_first_time_the_identity_counts_and_not_the_address(sso, admin):
    person("editor", "sam"), person("admin", "kim")
    assert "in ASCII" in sso("3", "\u212aim@example.test")  # the Kelvin sign, whose lower case is k
    assert sso("1", "sam@example.test") == "sam"
    assert sso("1", "kim@example.test") == "sam"
    assert "belongs to another identity" in sso("2", "sam@example.test")
    person_deactivate(person=User.objects.get(username="sam"))
    assert "is deactivated" in sso("1", "sam@example.test")


def test_the_same_subject_at_another_provider_is_someone_else(sso):
    User.objects.create_user("sam", sso_identity="https://former.example.test 1")
    assert "There is no account" in sso("1", "kim@example.test")


@pytest.mark.parametrize(("wanted", "reached"), [("/models/", "/models/"), ("https://other.example.test/", "/")])
def test_signing_in_leads_back_to_a_page_of_the_console_only(come_back, wanted, reached):
    browser, claims = Client(), {"email": person("viewer").email, "email_verified": True}
    assert "/sso/oidc/?next=/models/" in browser.get("/sign-in/?next=/models/").text
    assert browser.get(come_back(browser, "1", f"/sso/oidc/?next={wanted}", **claims))["Location"] == reached


def test_the_providers_answer_signs_in_only_the_browser_that_asked(come_back):
    other, answer = Client(), come_back(Client(), "1", email=person("viewer").email, email_verified=True)
    assert "was cancelled or took too long" in other.get(answer, follow=True).text
    assert user_in(other) is None


@pytest.mark.parametrize("answer", [Response(b"down", 503), Response(b"<html>"), {}])
def test_a_broken_provider_is_named_on_the_sign_in_page(use, answer):
    with JsonServer(in_order(answer)) as server:
        use(server.url.rstrip("/"))
        assert "could not be reached" in Client().get("/sso/oidc/", follow=True).text


def test_it_is_off_until_it_is_configured():
    assert "Sign in with" not in Client().get("/sign-in/").text
    assert Client().get("/sso/oidc/").status_code == 404


def test_an_issuer_without_tls_is_refused_at_start(use):
    with pytest.raises(ImproperlyConfigured, match="must start with https://"):
        use("http://sso.example.test")
