"""The pages, and the WebSocket that they and programs play over."""
