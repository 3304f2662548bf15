from django.urls import path

from apps.conversations.views import branching, goldens, redaction, simulator

_HISTORY = "agents/<int:agent_id>/history/"

urlpatterns = [
    path("agents/<int:agent_id>/simulator/", simulator.new_chat_page, name="simulator"),
    path("agents/<int:agent_id>/simulator/<int:chat_id>/", simulator.chat_page, name="chat"),
    path("results/<int:result_id>/turns/<int:number>/simulator/", branching.from_result, name="simulator-from-result"),
    path(f"{_HISTORY}redaction/", redaction.redaction_dialog, name="redaction"),
    path(f"{_HISTORY}redaction/try/", redaction.trial, name="redaction-trial"),
    path(f"{_HISTORY}pick/", goldens.picker_dialog, name="golden-from-history"),
    path(f"{_HISTORY}<int:conversation_id>/golden/", goldens.golden_dialog, name="conversation-golden"),
    path(f"{_HISTORY}<int:conversation_id>/continue/", branching.from_history, name="conversation-continue"),
]
