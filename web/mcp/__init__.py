"""What both MCP servers share. Only `server` imports the SDK, which is slow to load."""
