from allauth.account import views as allauth
from django.urls import path

from apps.accounts.views import audit, entry, people, sign_in, teams, tokens

PASSWORD_PAGE = {"template_name": "account/password.html", "success_url": "/"}

urlpatterns = [
    path("sign-in/", allauth.LoginView.as_view(form_class=sign_in.SignInForm), name="account_login"),
    path("sign-in/<str:token>/", sign_in.sign_in_by_link, name="sign-in-link"),
    path("sign-out/", allauth.LogoutView.as_view(), name="account_logout"),
    path("password/", allauth.PasswordChangeView.as_view(**PASSWORD_PAGE), name="account_change_password"),
    path("password/set/", allauth.PasswordSetView.as_view(**PASSWORD_PAGE), name="account_set_password"),
    path("tokens/", tokens.token_page, name="tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke_dialog, name="token-revoke"),
    path("password/forgotten/", entry.forgotten_page, name="account_reset_password"),
    path("password/reset/<uidb64>/<token>/", entry.PasswordResetPage.as_view(), name="password-reset"),
    path("join/<str:token>/", entry.join_page, name="join"),
    path("sso/<provider_id>/", entry.sso_step, {"step": "login"}, name="openid_connect_login"),
    path("sso/<provider_id>/callback/", entry.sso_step, {"step": "callback"}, name="openid_connect_callback"),
    path("people/", people.people_page, name="people"),
    path("people/invite/", people.invite_dialog, name="invite"),
    path("people/invitations/<int:invitation_id>/withdraw/", people.withdraw, name="invitation-withdraw"),
    path("people/<int:person_id>/", people.person_dialog, name="person"),
    path("people/<int:person_id>/deactivate/", people.deactivate_dialog, name="person-deactivate"),
    path("people/<int:person_id>/reactivate/", people.reactivate, name="person-reactivate"),
    path("people/<int:person_id>/password-link/", people.password_link_dialog, name="person-password-link"),
    path("people/teams/", teams.teams_page, name="teams"),
    path("people/teams/new/", teams.team_dialog, name="team-new"),
    path("people/teams/<int:team_id>/", teams.team_dialog, name="team"),
    path("people/teams/<int:team_id>/delete/", teams.delete_dialog, name="team-delete"),
    path("audit-log/", audit.audit_page, name="audit-log"),
]
