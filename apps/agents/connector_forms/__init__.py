"""One form for each type of connector. A type that is not listed here gets the default form."""

from apps.agents.connector_forms.adk import AdkForm
from apps.agents.connector_forms.ag_ui import AgUiForm
from apps.agents.connector_forms.base import ConnectorForm
from apps.agents.connector_forms.default import default_form
from apps.agents.connector_forms.google import CxAgentStudioForm, DialogflowCxForm
from apps.agents.connector_forms.hosted import HostedForm, SampleForm
from apps.agents.connector_forms.http import HttpForm
from apps.agents.connector_forms.openai import OpenAiForm
from apps.agents.connector_forms.webhook import WebhookForm
from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.connectors import CONNECTOR_TYPES

CONNECTOR_FORMS: dict[str, type[ConnectorForm]] = {
    form.config.model_fields["type"].default: form
    for form in (
        HostedForm,
        WebhookForm,
        HttpForm,
        OpenAiForm,
        AdkForm,
        AgUiForm,
        CxAgentStudioForm,
        DialogflowCxForm,
        SampleForm,
    )
}
CONNECTOR_FORMS |= {kind: default_form(one) for kind, one in CONNECTOR_TYPES.items() if kind not in CONNECTOR_FORMS}


def connector_forms_for(current: Model | None) -> dict[str, type[ConnectorForm]]:
    """Those that an agent with this connector can choose among, by type."""
    return {kind: form for kind, form in CONNECTOR_FORMS.items() if form.for_any_agent or form.config is type(current)}
