from django.apps import AppConfig
from django.db.models.signals import post_save


class AutomationConfig(AppConfig):
    name = "apps.automation"

    def ready(self) -> None:
        from apps.accounts.models import User
        from apps.agents.services import renamed
        from apps.automation.announcing import on_run_ended
        from apps.automation.references import follow_rename, hand_schedules_over
        from apps.runs.signals import run_ended

        run_ended.connect(on_run_ended)
        renamed.connect(follow_rename)
        post_save.connect(hand_schedules_over, User)
