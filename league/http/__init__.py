"""What the pages and the API share: rate limits, ETags and QR addresses."""
