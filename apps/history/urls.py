from django.urls import path

from apps.history.views import conversation, listing, making, scoring, uploading

_HISTORY = "agents/<int:agent_id>/history/"

urlpatterns = [
    path(_HISTORY, listing.history_page, name="history"),
    path(f"{_HISTORY}upload/", uploading.upload_dialog, name="conversations-upload"),
    path(f"{_HISTORY}upload/preview/", uploading.preview, name="conversations-preview"),
    path(f"{_HISTORY}delete/", listing.delete_dialog, name="conversations-delete"),
    path(f"{_HISTORY}settings/", scoring.settings_dialog, name="history-settings"),
    path(f"{_HISTORY}score/", scoring.score_dialog, name="conversations-score"),
    path(f"{_HISTORY}score/resume/", scoring.resume, name="scoring-resume"),
    path(f"{_HISTORY}score/stop/", scoring.stop, name="scoring-stop"),
    path(f"{_HISTORY}tests/", making.tests_dialog, name="conversations-tests"),
    path(f"{_HISTORY}<int:conversation_id>/", conversation.conversation_page, name="conversation"),
    path(f"{_HISTORY}<int:conversation_id>/review/", conversation.review_dialog, name="conversation-review"),
]
