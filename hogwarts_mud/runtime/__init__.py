"""The clock, tasks, worker threads, the low-priority queue and rate limits."""
