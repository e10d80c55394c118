"""Checking documents on the `/check` page: the upload and the run."""
