from rest_framework.pagination import PageNumberPagination


class Paging(PageNumberPagination):
    page_size = 100
    max_page_size = 500
    page_size_query_param = "page_size"
    page_size_query_description = f"Rows on a page: {page_size} unless given, and {max_page_size} at most."
    invalid_page_message = "This list has no such page."


class RoundPaging(Paging):
    """Short pages, since a round carries all its matches."""

    page_size = 10
    max_page_size = 50
    page_size_query_description = f"Rounds on a page: {page_size} unless given, and {max_page_size} at most."
