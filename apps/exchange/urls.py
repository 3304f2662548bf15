from django.urls import include, path

from apps.exchange.views import exports, imports, preview

upload = [
    path("", preview.preview_page, name="upload-preview"),
    path("choices/", preview.save_choices, name="upload-choices"),
    path("cases/<int:row_id>/", preview.case_dialog, name="upload-case"),
    path("columns/", imports.columns_page, name="upload-columns"),
    path("columns/again/", imports.choose_again, name="upload-columns-again"),
    path("discard/", imports.discard, name="upload-discard"),
]

urlpatterns = [
    path("goldens-template.csv", imports.template_file, name="golden-template"),
    path("agents/import/", imports.import_dialog, name="agent-import"),
    path("agents/<int:agent_id>/upload/", imports.upload_page, name="upload"),
    path("agents/<int:agent_id>/upload/<int:upload_id>/", include(upload)),
    path("agents/<int:agent_id>/cases/export/", exports.export_cases, name="cases-export"),
    path("agents/<int:agent_id>/runs/export/", exports.export_runs, name="runs-export"),
]
