from django.urls import include, path

urlpatterns = [
    path("", include("apps.core.urls")),
    path("", include("apps.accounts.urls")),
    path("", include("apps.agents.urls")),
    path("", include("apps.agents.connection_urls")),
    path("", include("apps.conversations.urls")),
    path("", include("apps.cases.urls")),
    path("", include("apps.runs.urls")),
    path("", include("apps.history.urls")),
    path("", include("apps.exchange.urls")),
    path("", include("apps.insights.urls")),
    path("", include("apps.automation.urls")),
    path("", include("apps.operations.urls")),
    path("", include("apps.api.urls")),
]
