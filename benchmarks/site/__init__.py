"""The whole site, measured over HTTP: python -m benchmarks.site"""
