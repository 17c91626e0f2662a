"""The schema."""

from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView

from league.access import Access


class SchemaView(SpectacularJSONAPIView):
    access = Access.PUBLIC


urlpatterns = [path("schema/", SchemaView.as_view(), name="api-schema")]
