import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from apps.accounts.models import Invitation, User
from apps.accounts.services import sign_in_token_create
from tests.api.calling import Api
from tests.apps.people import PASSWORD, logged, person, signed_in, user_in

NEW_PASSWORD = {"new_password1": "another passphrase", "new_password2": "another passphrase"}


@pytest.fixture
def outbox(settings, mailoutbox):
    settings.EMAIL_HOST = "mail.example.test"  # never called: in tests, Django keeps mail in memory
    return mailoutbox


def link_in(text):
    return re.search(r"https?://[^/\s]+/(?:join|password/reset)/[\w/-]+", text)[0]


def invite(client, email="sam@example.test", role="editor"):
    return client.post("/people/invite/", {"email": email, "role": role})


def join(link, username="sam", password=PASSWORD, again=None, browser=None):
    return (browser or Client()).post(link, {"username": username, "password": password, "again": again or password})


def reset(link, browser):
    opened = browser.get(link)
    return browser.post(opened["Location"], NEW_PASSWORD) if opened.status_code == 302 else opened


def sign_in(name, password, browser=None, **options):
    return (browser or Client()).post("/sign-in/", {"login": name, "password": password}, **options)


def test_an_invitation_is_stored_hashed_gives_its_role_and_works_once(client, mailoutbox):
    page, sam = invite(client, "Sam@Example.test"), Client()
    link = link_in(page.text)
    assert ("not set up to send e-mail" in page.text, mailoutbox) == (True, [])
    assert link.split("/")[-2] not in str(list(Invitation.objects.values())) + str(logged())
    assert [sam.get(link).status_code for _ in range(2)] == [200, 200]
    join(link, browser=sam)
    assert user_in(sam) == "sam"
    assert User.objects.filter(username="sam", email="sam@example.test", role="editor").exists()
    assert join(link, "again").status_code == 410


def test_an_invitation_is_mailed_with_the_public_address(client, outbox, settings):
    settings.PUBLIC_URL = "https://evals.example.test"
    page = invite(client)
    assert (outbox[0].to, link_in(outbox[0].body)) == (["sam@example.test"], link_in(page.text))
    assert link_in(page.text).startswith("https://evals.example.test/join/")


def test_an_invitation_outlives_a_mail_server_that_refuses(client, outbox, monkeypatch):
    def refuse(*_):
        raise ConnectionRefusedError

    monkeypatch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
    page = invite(client)
    assert "did not take the message" in page.text
    assert join(link_in(page.text)).status_code == 302


@pytest.mark.parametrize("how", ["expired", "withdrawn", "replaced", "its admin is demoted", "its admin has left"])
def test_an_invitation_ends(client, how):
    inviter = person("admin")
    link = link_in(invite(signed_in(inviter)).text)
    {
        "expired": lambda: Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1)),
        "withdrawn": lambda: client.post(f"/people/invitations/{Invitation.objects.get().pk}/withdraw/"),
        "replaced": lambda: invite(client),
        "its admin is demoted": lambda: client.post(
            f"/people/{inviter.pk}/", {"revision": inviter.revision, "role": "viewer"}
        ),
        "its admin has left": lambda: client.post(f"/people/{inviter.pk}/deactivate/"),
    }[how]()
    assert join(link).status_code == 410


def test_a_refused_join_says_why_and_keeps_the_invitation(client):
    link = link_in(invite(client).text)
    assert "is taken" in join(link, "ADMIN").text
    assert "letters (a to z)" in join(link, "(operator)").text
    assert "too short" in join(link, password="short").text
    assert "passwords differ" in join(link, again="something else").text
    assert (User.objects.count(), join(link).status_code) == (1, 302)


def test_no_two_accounts_share_an_address(client, admin):
    person("viewer", "sam")
    assert "has this e-mail address already" in invite(client, "SAM@example.test").text
    assert (
        "already"
        in client.post(
            f"/people/{admin.pk}/", {"revision": admin.revision, "role": "admin", "email": "sam@example.test"}
        ).text
    )


def test_a_new_role_holds_at_once_for_sessions_and_tokens(client):
    sam = person("editor")
    browser, api = signed_in(sam), Api(sam)
    assert browser.get("/agents/new/").status_code == 200
    client.post(f"/people/{sam.pk}/", {"revision": sam.revision, "role": "viewer", "email": sam.email})
    assert browser.get("/agents/new/").status_code == 403
    assert api.post("agents/", {}, 403)["code"] == "forbidden"


def test_deactivating_ends_every_way_in_for_good(admin):
    sam, admins = person("editor"), Api(admin)
    browser, api, one_time = signed_in(sam), Api(sam), f"/sign-in/{sign_in_token_create(sam)}/"
    link = admins.post(f"people/{sam.pk}/password-link/")["link"]
    assert admins.post(f"people/{sam.pk}/deactivate/")["is_active"] is False
    assert "deactivated" in admins.post(f"people/{sam.pk}/password-link/", status=422)["message"]
    admins.post(f"people/{sam.pk}/reactivate/")
    api.get("agents/", 401)
    assert user_in(browser) is None
    assert reset(link, browser).status_code == 410
    browser.get(one_time)
    sign_in(sam.username, PASSWORD, browser)
    assert user_in(browser) is None


def test_the_only_active_admin_stays_one(client, admin):
    other = person("admin")
    client.post(f"/people/{other.pk}/deactivate/")
    assert "is the only admin" in client.post(f"/people/{admin.pk}/deactivate/").text
    assert "is the only admin" in Api(admin).send("PATCH", f"people/{admin.pk}/", {"role": "editor"}, 422)["message"]
    client.post(f"/people/{other.pk}/reactivate/")
    assert client.post(f"/people/{admin.pk}/", {"revision": admin.revision, "role": "editor"})["Location"] == "/"


def test_an_admins_reset_link_works_once_and_ends_other_sessions(client):
    sam, new = person("viewer", "sam"), Client()
    old = signed_in(sam)
    link = link_in(client.post(f"/people/{sam.pk}/password-link/").text)
    reset(link, new)
    assert (user_in(new), user_in(old), reset(link, Client()).status_code) == ("sam", None, 410)
    assert sign_in("sam", "another passphrase").status_code == 302


def test_a_reset_by_mail_reveals_no_account_and_is_limited(outbox):
    def ask(email):
        return Client().post("/password/forgotten/", {"email": email})

    person("viewer", "sam")
    assert ask("nobody@example.test").text == ask("SAM@example.test").text
    [mail], browser = outbox, Client()
    reset(link_in(mail.body), browser)
    assert user_in(browser) == "sam"
    assert [ask("sam@example.test").status_code for _ in range(3)] == [200, 200, 429]


def test_without_a_mail_server_the_reset_page_says_what_to_do(mailoutbox):
    person("viewer", "sam")
    assert "not set up to send e-mail" in Client().post("/password/forgotten/", {"email": "sam@example.test"}).text
    assert mailoutbox == []


def test_guesses_at_one_account_are_limited_whatever_the_address_host_or_spelling():
    person("viewer", "sam")
    for number, name in enumerate(["sam", "Sam", "SAM", "sAm", "saM"]):
        sign_in(name, "wrong", REMOTE_ADDR=f"192.0.2.{number}", headers={"Host": f"localhost:{8000 + number}"})
    assert "Too many failed login attempts" in sign_in("sam", PASSWORD).text


@pytest.mark.parametrize(("proxies", "others_get_in"), [(1, True), (0, False)])
def test_guesses_from_one_client_are_limited_by_the_address_that_the_proxy_saw(settings, proxies, others_get_in):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    person("viewer", "sam")
    for number in range(10):
        sign_in(f"name{number}", "wrong", headers={"X-Forwarded-For": f"198.51.100.{number}, 192.0.2.1"})
    assert "Too many" in sign_in("sam", PASSWORD, headers={"X-Forwarded-For": "198.51.100.99, 192.0.2.1"}).text
    assert (sign_in("sam", PASSWORD, headers={"X-Forwarded-For": "192.0.2.2"}).status_code == 302) == others_get_in


def test_the_api_invites_and_lists_people(admin):
    api = Api(admin)
    assert "not an e-mail address" in api.post("invitations/", {"email": "a@b.test\nBcc: c@d.test"}, 422)["message"]
    invited = api.post("invitations/", {"email": "sam@example.test", "role": "editor"})
    assert api.listed("invitations/", "email") == ["sam@example.test"]
    assert "not set up" in invited["mail_problem"]
    join(invited["link"])
    assert (api.listed("people/", "role"), api.listed("invitations/", "email")) == (["admin", "editor"], [])
