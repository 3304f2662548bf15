"""The whole authorization code flow, against an OpenID Connect provider on loopback."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import httpx2
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from environ import Env
from oidc_provider_mock import run_server_in_thread

from apps.accounts.models import Invitation, Team, User
from apps.accounts.people import person_deactivate
from apps.accounts.sign_in.sso import Claims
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

    monkeypatch.setenv("EVALCONSOLE_OIDC_SCOPES", "groups")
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
        assert set(parse_qs(urlsplit(there).query)["scope"][0].split()) == {"openid", "profile", "email", "groups"}
        return httpx2.post(there, data={"sub": sub}, trust_env=False).headers["Location"]

    use(issuer)
    return come_back


@pytest.fixture
def sso(come_back):
    """Returns the username that was signed in, or else the page with the refusal."""

    def sso(sub, email, verified=True, **claims):
        browser, claims = Client(), claims if verified is None else claims | {"email_verified": verified}
        page = browser.get(come_back(browser, sub, email=email, **claims), follow=True)
        sso.page = page.text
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


def test_entra_id_vouches_for_an_address_by_its_domain(sso, settings):
    person("admin", "sam")
    settings.OIDC_DOMAINS, entra = ["*"], {"verified": None, "tid": "a-tenant"}
    assert "add the optional claims" in sso("1", "sam@example.test", **entra, preferred_username="sam@example.test")
    for doubt in (False, "0", None):
        assert "did not confirm" in sso("1", "sam@example.test", **entra, xms_edov=doubt)
    assert "did not confirm" in sso("1", "sam@example.test", verified=False, xms_edov=True)
    assert "did not confirm" in sso("1", None, **entra, xms_edov=True, upn="sam@example.test")
    assert sso("1", "Sam@example.test", **entra, xms_edov=True) == "sam"
    assert sso("1", "other@example.test", **entra) == "sam"


def test_an_address_is_vouched_for_only_by_the_answer_that_names_it():
    """Entra ID's userinfo has an address but none of the optional claims."""
    token = {"sub": "1", "email": "sam@example.test", "xms_edov": True}
    assert Claims(token, {"sub": "1", "email": "kim@example.test"}).verified_email == "sam@example.test"
    assert Claims({"sub": "1", "xms_edov": True}, {"sub": "1", "email": "kim@example.test"}).verified_email == ""


@pytest.mark.parametrize("claims", [{"email": "admin@example.test"}, {"email": "k@alias.test", "xms_edov": True}])
def test_an_invitations_link_vouches_for_whoever_signs_in_from_it_once(come_back, claims):
    api = Api(person("admin", "admin"))
    team = api.post("teams/", {"name": "Payments"})
    link = api.post("invitations/", {"email": "kim@example.test", "role": "editor", "team_ids": [team["id"]]})["link"]
    first, second = Client(), Client()
    start = html.unescape(re.search(r'href="(/sso/[^"]*)', first.get(link).text)[1])
    assert first.get(come_back(first, "1", start, **claims))["Location"] == "/"
    second.get(come_back(second, "2", start, **claims))
    assert (user_in(first), user_in(second)) == ("kim", None)
    kim = User.objects.get(username="kim")
    assert (kim.email, kim.role, kim.teams.get().name) == ("kim@example.test", "editor", "Payments")
    assert not kim.has_usable_password()


def test_teams_follow_the_providers_groups_and_keep_whom_an_admin_chose(sso, admin, settings):
    api, sam = Api(admin), person("editor", "sam")

    def teams_after(**claims):
        assert sso("1", sam.email, **claims) == "sam"
        return sorted({team.name for team in sam.teams.all()})

    api.post("teams/", {"name": "Payments", "sso_group": "g-pay"})
    api.post("teams/", {"name": "Search", "sso_group": "g-search", "member_ids": [sam.pk]})
    assert teams_after(groups=["g-pay", "g-search", "g-later", 7]) == ["Payments", "Search"]
    later = api.post("teams/", {"name": "Later", "sso_group": "g-later"})
    assert later["group_member_ids"] == [sam.pk]
    assert teams_after(groups="g-later") == ["Later", "Search"]
    assert ("sam", "Left: “Payments” and “Search”.") in logged("who", "details")
    assert teams_after(_claim_names={"groups": "src1"}) == ["Search"]
    assert "more groups than SSO lists" in sso.page
    settings.OIDC_GROUPS_CLAIM = "roles"
    assert teams_after(groups=["g-later"], roles=["g-pay"]) == ["Payments", "Search"]
    api.send("PATCH", f"people/{sam.pk}/", {"email": "someone.else@example.test"})
    assert Team.objects.get(members=sam).name == "Search"


def test_an_issuer_for_any_tenant_is_refused_at_start(use):
    with pytest.raises(ImproperlyConfigured, match="must name your own tenant"):
        use("https://login.example.test/common/v2.0")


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
