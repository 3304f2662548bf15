from django.apps import AppConfig


class HistoryConfig(AppConfig):
    name = "apps.history"

    def ready(self) -> None:
        from apps.conversations.signals import conversations_added, conversations_changed
        from apps.history.scoring import queue_sample, renew_scores

        conversations_added.connect(queue_sample)
        conversations_changed.connect(renew_scores)
