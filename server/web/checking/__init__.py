"""The check of a memo: its upload, its run and its report."""
