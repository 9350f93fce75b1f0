"""The desk: a local web app. `server` speaks HTTP, and hands each of the `jobs` to a worker process."""
