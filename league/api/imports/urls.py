from league.api.imports import uploads
from league.api.views import routes

urlpatterns = [
    *routes("imports", uploads.Imports, "import"),
]
