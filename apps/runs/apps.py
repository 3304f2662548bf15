from django.apps import AppConfig
from django.db.models.signals import post_delete


class RunsConfig(AppConfig):
    name = "apps.runs"

    def ready(self) -> None:
        from apps.runs.recordings import on_run_deleted
        from apps.runs.services.runs import runs_pause_for_deleted_model

        post_delete.connect(runs_pause_for_deleted_model, sender="agents.ModelConnection")
        post_delete.connect(on_run_deleted, sender=self.get_model("Run"))
