"""Writing a plan, and undoing it.

On SQLite nobody else can save while an import writes. So the `writer` makes new `rows` beforehand, leaves
them in `staging`, and under the lock only copies them in. Its `journal` is what `undoing` goes by.
"""
