"""Every route and command, timed and weighed in a small club and in one ten times its size."""
