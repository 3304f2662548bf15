import re
from urllib.parse import unquote

from django.urls import include, path, register_converter

from apps.agents.views import access, adk, agents, build, connector, documents, environments, tools, versions


class NameConverter:
    """Any name as one step of a path. `~` stands in for `%`, since servers decode `%2F` before they route."""

    regex = "[^/]+"

    def to_python(self, value: str) -> str:
        return unquote(value.replace("~", "%"))

    def to_url(self, value: str) -> str:
        return re.sub(r"[^-\w]", lambda found: "".join(f"~{byte:02X}" for byte in found[0].encode()), value)


register_converter(NameConverter, "name")

_build = [
    path("", build.instructions, name="build"),
    path("sub-agents/", build.sub_agent_list, name="build-sub-agents"),
    path("sub-agents/new/", build.sub_agent_page, name="sub-agent-new"),
    path("sub-agents/<name:name>/edit/", build.sub_agent_page, name="sub-agent-edit"),
    path("sub-agents/<name:name>/delete/", build.member_delete_dialog, {"kind": "sub_agents"}, "sub-agent-delete"),
    path("tools/", tools.tool_list, name="build-tools"),
    path("tools/new/", tools.tool_page, name="tool-new"),
    path("tools/from-mcp/", tools.mcp_dialog, name="tools-from-mcp"),
    path("tools/<name:name>/edit/", tools.tool_page, name="tool-edit"),
    path("tools/<name:name>/delete/", build.member_delete_dialog, {"kind": "tools"}, "tool-delete"),
    path("variables/", build.variable_list, name="build-variables"),
    path("variables/new/", build.variable_dialog, name="variable-new"),
    path("variables/<name:name>/edit/", build.variable_dialog, name="variable-edit"),
    path("variables/<name:name>/delete/", build.member_delete_dialog, {"kind": "variables"}, "variable-delete"),
    path("time-zone/", build.time_zone_dialog, name="time-zone"),
    path("rules/", build.rule_list, name="build-rules"),
    path("rules/new/", build.rule_dialog, name="rule-new"),
    path("rules/<name:name>/edit/", build.rule_dialog, name="rule-edit"),
    path("rules/<name:name>/delete/", build.member_delete_dialog, {"kind": "rules"}, "rule-delete"),
    path("documents/", documents.document_list, name="build-documents"),
    path("documents/new/", documents.document_page, name="document-new"),
    path("documents/upload/", documents.upload_dialog, name="documents-upload"),
    path("documents/<name:name>/edit/", documents.document_page, name="document-edit"),
    path("documents/<name:name>/delete/", build.member_delete_dialog, {"kind": "documents"}, "document-delete"),
    path("connection/", connector.connection_page, name="build-connection"),
    path("connection/read/", adk.read_dialog, name="adk-read"),
    path("versions/", versions.version_list, name="build-versions"),
    path("versions/new/", versions.save_dialog, name="version-save"),
    path("versions/compare/", versions.compare_page, name="version-compare"),
    path("versions/<int:version_id>/", versions.version_page, name="version"),
    path("versions/<int:version_id>/restore/", versions.restore_dialog, name="version-restore"),
    path("versions/<int:version_id>/delete/", versions.delete_dialog, name="version-delete"),
    path("environments/", environments.environment_list, name="build-environments"),
    path("environments/new/", environments.environment_dialog, name="environment-new"),
    path("environments/<int:environment_id>/", environments.environment_dialog, name="environment-edit"),
    path("environments/<int:environment_id>/delete/", environments.delete_dialog, name="environment-delete"),
]

urlpatterns = [
    path("", agents.home, name="home"),
    path("agents/", agents.agent_list, name="agents"),
    path("agents/new/", agents.new_dialog, name="agent-new"),
    path("agents/evalconsole_fakes.py", adk.plugin_download, name="adk-plugin"),
    path("agents/parameters-view/", tools.parameters_view, name="parameters-view"),
    path("agents/<int:agent_id>/rename/", agents.rename_dialog, name="agent-rename"),
    path("agents/<int:agent_id>/delete/", agents.delete_dialog, name="agent-delete"),
    path("agents/<int:agent_id>/access/", access.access_page, name="agent-access"),
    path("agents/<int:agent_id>/download/", agents.download, name="agent-download"),
    path("agents/<int:agent_id>/build/", include(_build)),
]
