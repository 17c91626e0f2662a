"""Running on a laptop or a host: the server, the data folder, addresses and outages."""
