"""What views share in describing themselves for the OpenAPI schema."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema

from league.models import Club

PAPER = OpenApiParameter("paper", enum=Club.Paper.values, description="The club’s, unless given.")
prints = extend_schema(parameters=[PAPER], responses={(200, "application/pdf"): OpenApiTypes.BINARY})


def example(body: dict[str, Any]) -> OpenApiExample:
    """What the browsable docs offer to send."""
    return OpenApiExample("Example", body, request_only=True)
