"""The parts of the web server: its connections, its way into Django, and what it answers from memory."""
