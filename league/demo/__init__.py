"""The sample club of `serve --demo`. Everything in it is made up, and made through the real services."""

from league.demo.club import build_demo

__all__ = ["build_demo"]
