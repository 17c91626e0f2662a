"""A photographed sheet's files: taking them in, having them read, and keeping their pictures."""
