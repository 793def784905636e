"""The owner's page. `routes` runs in the server, and asks `jobs`, which runs in the daemon."""
