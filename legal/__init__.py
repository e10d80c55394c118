"""Japanese legal text, as pure functions: no store, no network."""
