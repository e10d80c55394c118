"""The pages. `server.web.app` gives each its address."""
