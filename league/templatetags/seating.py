"""`card|seating_basis`, for a form that writes to one of a match's games."""

from django import template

from league.queries.sheets.seating import seating_basis

register = template.Library()
register.filter(seating_basis)
