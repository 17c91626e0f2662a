"""Every write: one verb and one transaction, with the person asking as `by`."""
