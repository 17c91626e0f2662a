"""A spreadsheet's way in: `reading` its rows, `planning` their effects, and `storing` them.

`uploads` has what a director does, `running` takes a file through those steps, and `previews` shows
the outcome.
"""
