"""Front ends. They validate, ask `research` and shape the answer: no store, no network, no writes."""
