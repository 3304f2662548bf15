from django.urls import path

from apps.automation.views import notices, schedules

urlpatterns = [
    path("agents/<int:agent_id>/automation/", schedules.overview, name="automation"),
    path("agents/<int:agent_id>/schedules/new/", schedules.edit_dialog, name="schedule-new"),
    path("agents/<int:agent_id>/schedules/times/", schedules.times_part, name="schedule-times"),
    path("agents/<int:agent_id>/schedules/<int:schedule_id>/", schedules.edit_dialog, name="schedule-edit"),
    path("agents/<int:agent_id>/schedules/<int:schedule_id>/switch/", schedules.switch, name="schedule-switch"),
    path("agents/<int:agent_id>/schedules/<int:schedule_id>/run/", schedules.run_now, name="schedule-run"),
    path("agents/<int:agent_id>/schedules/<int:schedule_id>/delete/", schedules.delete_dialog, name="schedule-delete"),
    path("agents/<int:agent_id>/notices/new/", notices.edit_dialog, name="notice-new"),
    path("agents/<int:agent_id>/notices/<int:notice_id>/", notices.edit_dialog, name="notice-edit"),
    path("agents/<int:agent_id>/notices/<int:notice_id>/switch/", notices.switch, name="notice-switch"),
    path("agents/<int:agent_id>/notices/<int:notice_id>/test/", notices.send_test, name="notice-test"),
    path("agents/<int:agent_id>/notices/<int:notice_id>/delete/", notices.delete_dialog, name="notice-delete"),
]
