from django.urls import path

from apps.agents.views import connections

urlpatterns = [
    path("models/", connections.connection_list, name="models"),
    path("models/new/", connections.edit, name="model-add"),
    path("models/new/try/", connections.try_form, name="model-try"),
    path("models/environment/test/", connections.try_stored, name="model-test"),
    path("models/<int:model_id>/", connections.edit, name="model-edit"),
    path("models/<int:model_id>/try/", connections.try_form, name="model-try"),
    path("models/<int:model_id>/test/", connections.try_stored, name="model-test"),
    path("models/<int:model_id>/default/", connections.set_default, name="model-default"),
    path("models/<int:model_id>/delete/", connections.delete, name="model-delete"),
]
