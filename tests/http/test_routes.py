from django.urls import resolve

from tests.site.routes import sample_routes


def test_no_route_hides_another(director, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    routes = sample_routes(director)
    assert [resolve(route.address).url_name for route in routes] == [route.name for route in routes]
