"""What the OpenAPI schema says of every operation: who may call it, and how it can fail."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerFieldExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentRegistry
from drf_spectacular.utils import Direction, OpenApiParameter
from rest_framework.schemas.inspectors import ViewInspector

from league.access import Access
from league.api.auth import view_access
from league.api.errors import ErrorSerializer
from league.api.serializers import ConsentSerializer

_ANY_FAILURE = {
    "400": "The request is not valid, or was refused.",
    "401": "The token is missing, wrong or revoked.",
    "403": "This account may not do this.",
    "404": "There is nothing here that you may see.",
    "429": "Too many attempts. Wait for `Retry-After` seconds.",
    "503": "The database cannot be reached, its disk is full, or the club is `away` at the hall.",
}
_WRITE_FAILURE = {
    "409": "Somebody else saved first, or the change needs `confirmed`.",
    "413": "The body is too large.",
    "415": "The body is of a type that this route does not read.",
}
_WHO = {
    Access.PUBLIC: "Open to anyone.",
    Access.LINK: "Open to whoever has the link.",
    Access.SCORER: "For scorers and directors.",
    Access.DIRECTOR: "For directors.",
}
_ONCE = OpenApiParameter(
    "Idempotency-Key",
    location="header",
    description="Any unique text. The same request with it again gets the first answer, and does nothing.",
)


class Schema(AutoSchema):
    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: ComponentRegistry
    ) -> dict[str, Any] | None:
        operation = super().get_operation(path, path_regex, path_prefix, method, registry)
        if operation is None:
            return None
        content = {"application/json": {"schema": self.resolve_serializer(ErrorSerializer, "response").ref}}
        failures = _ANY_FAILURE if self.method == "GET" else _ANY_FAILURE | _WRITE_FAILURE
        for status, meaning in failures.items():
            operation["responses"].setdefault(status, {"description": meaning, "content": content})
        if self.method != "GET":
            self._add_consent(operation, registry)
        if described := operation.get("description"):
            operation.setdefault("summary", described.splitlines()[0].split(". ")[0].removesuffix("."))
        if access := view_access(self.view, method):
            operation["x-access"] = access.value
            operation["description"] = f"{operation.get('description', '')}\n\n{_WHO[access]}".strip()
            if access in (Access.PUBLIC, Access.LINK) and {} not in operation.get("security", [{}]):
                operation["security"].append({})
        return operation

    def _add_consent(self, operation: dict[str, Any], registry: ComponentRegistry) -> None:
        """Offer `basis` and `confirmed`, which every write takes, in its JSON body or else in its query."""
        fields = self.resolve_serializer(ConsentSerializer, "request").schema["properties"]
        body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
        if name := body.get("schema", {}).get("$ref", "").rpartition("/")[2]:
            registry[name, "schemas"].schema.setdefault("properties", {}).update(fields)
        else:
            query = ({"in": "query", "name": name, "schema": field} for name, field in fields.items())
            operation.setdefault("parameters", []).extend(query)

    def get_override_parameters(self) -> list[Any]:
        once = self.method == "POST" and getattr(self.view, "keeps_receipts", False)
        signed_in = view_access(self.view, self.method) in (Access.SCORER, Access.DIRECTOR)
        return [*super().get_override_parameters(), *([_ONCE] if once and signed_in else [])]

    def get_tags(self) -> list[str]:
        """A view's `tag`, or else the first word of its path."""
        tag = getattr(self.view, "tag", "")
        return [tag] if tag else super().get_tags()


class Generator(SchemaGenerator):
    """Puts `Schema` beneath each view's `extend_schema`.

    It is not the views' own default, since then every start would load drf-spectacular and Django's tests.
    """

    def create_view(self, callback: Any, method: str, request: Any = None) -> Any:
        view = super().create_view(callback, method, request)  # type: ignore[no-untyped-call]
        noted = view.schema.__class__
        view.schema = Schema() if noted is ViewInspector else type("Noted", (noted, Schema), {})()
        return view


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "league.api.auth.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Get one from `POST /api/v1/tokens/`."}


class WallClock(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    """A time of day in the schema. OpenAPI's own "time" has an offset from UTC, and a hall's does not."""

    target_class = "rest_framework.fields.TimeField"

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, str]:
        pattern = r"^([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9](\.[0-9]{1,6})?)?$"
        return {"type": "string", "pattern": pattern, "example": "19:00"}
