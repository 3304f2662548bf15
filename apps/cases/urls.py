from django.urls import path

from apps.cases.views import audio, bulk, case, editor, listing, revisions, settings, shared, suggestions

_PERSONAS = "agents/<int:agent_id>/personas/"
_EXPECTATIONS = "agents/<int:agent_id>/expectations/"

urlpatterns = [
    path("agents/<int:agent_id>/evaluate/", listing.evaluate_page, name="evaluate"),
    path("agents/<int:agent_id>/settings/", settings.settings_page, name="settings"),
    path("agents/<int:agent_id>/cases/tag/", listing.tag_dialog, name="cases-tag"),
    path("agents/<int:agent_id>/cases/delete/", listing.delete_dialog, name="cases-delete"),
    path("agents/<int:agent_id>/cases/replace/", bulk.replace_dialog, name="cases-replace"),
    path("agents/<int:agent_id>/cases/rename/", bulk.rename_dialog, name="cases-rename"),
    path("agents/<int:agent_id>/bulk-changes/", bulk.changes_page, name="bulk-changes"),
    path("agents/<int:agent_id>/bulk-changes/<int:change_id>/undo/", bulk.undo_dialog, name="bulk-undo"),
    path("agents/<int:agent_id>/cases/<int:case_id>/", case.case_page, name="case"),
    path("agents/<int:agent_id>/cases/<int:case_id>/thresholds/", case.thresholds_dialog, name="case-thresholds"),
    path("agents/<int:agent_id>/cases/duplicate/", listing.duplicate, name="cases-duplicate"),
    path("agents/<int:agent_id>/cases/new/<slug:case_type>/", editor.new_page, name="case-new"),
    path("agents/<int:agent_id>/cases/editor/<slug:case_type>/", editor.editor_state, name="case-editor"),
    path("agents/<int:agent_id>/cases/<int:case_id>/edit/", editor.edit_page, name="case-edit"),
    path(
        "agents/<int:agent_id>/cases/<int:case_id>/revisions/<int:revision>/",
        revisions.revision_dialog,
        name="case-revision",
    ),
    path("agents/<int:agent_id>/cases/probes/", suggestions.probes_dialog, name="probes-add"),
    path("results/<int:result_id>/accept/", revisions.accept_dialog, name="result-accept"),
    path("agents/<int:agent_id>/cases/suggestions/", suggestions.suggestions_dialog, name="scenario-suggestions"),
    path(
        "agents/<int:agent_id>/cases/<int:case_id>/turns/<int:number>/recording/",
        audio.recording_dialog,
        name="case-recording",
    ),
    path(f"{_PERSONAS}voice/", audio.preview, name="voice-preview"),
    path(_PERSONAS, shared.personas_page, name="personas"),
    path(f"{_PERSONAS}new/", shared.persona_dialog, name="persona-new"),
    path(f"{_PERSONAS}<int:persona_id>/", shared.persona_dialog, name="persona-edit"),
    path(f"{_PERSONAS}<int:persona_id>/delete/", shared.persona_delete_dialog, name="persona-delete"),
    path(_EXPECTATIONS, shared.expectations_page, name="expectations"),
    path(f"{_EXPECTATIONS}new/", shared.expectation_dialog, name="expectation-new"),
    path(f"{_EXPECTATIONS}<int:expectation_id>/", shared.expectation_dialog, name="expectation-edit"),
    path(f"{_EXPECTATIONS}<int:expectation_id>/delete/", shared.expectation_delete_dialog, name="expectation-delete"),
]
