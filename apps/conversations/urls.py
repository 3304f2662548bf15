from django.urls import path

from apps.conversations.views import branching, goldens, history, redaction, simulator

_HISTORY = "agents/<int:agent_id>/history/"

urlpatterns = [
    path("agents/<int:agent_id>/simulator/", simulator.new_chat_page, name="simulator"),
    path("agents/<int:agent_id>/simulator/<int:chat_id>/", simulator.chat_page, name="chat"),
    path("results/<int:result_id>/turns/<int:number>/simulator/", branching.from_result, name="simulator-from-result"),
    path(_HISTORY, history.history_page, name="history"),
    path(f"{_HISTORY}upload/", history.upload_dialog, name="conversations-upload"),
    path(f"{_HISTORY}delete/", history.delete_dialog, name="conversations-delete"),
    path(f"{_HISTORY}redaction/", redaction.redaction_dialog, name="redaction"),
    path(f"{_HISTORY}redaction/try/", redaction.trial, name="redaction-trial"),
    path(f"{_HISTORY}pick/", goldens.picker_dialog, name="golden-from-history"),
    path(f"{_HISTORY}<int:conversation_id>/", history.conversation_page, name="conversation"),
    path(f"{_HISTORY}<int:conversation_id>/golden/", goldens.golden_dialog, name="conversation-golden"),
    path(f"{_HISTORY}<int:conversation_id>/continue/", branching.from_history, name="conversation-continue"),
]
