from django.apps import AppConfig
from django.contrib.auth import signals
from django.db.models.signals import post_save


class AccountsConfig(AppConfig):
    name = "apps.accounts"

    def ready(self) -> None:
        from allauth.account import signals as account_signals

        from apps.accounts import audit, audit_sources

        post_save.connect(audit.note_saved)
        account_signals.password_changed.connect(audit_sources.password_changed)
        account_signals.password_set.connect(audit_sources.password_set)
        signals.user_logged_in.connect(audit_sources.signed_in)
        signals.user_logged_out.connect(audit_sources.signed_out)
        signals.user_login_failed.connect(audit_sources.sign_in_failed)
