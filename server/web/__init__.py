"""The pages for people. They validate, ask `research`, and render."""
