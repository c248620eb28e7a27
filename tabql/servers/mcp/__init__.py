"""`tabql mcp`: tools with which an agent asks questions, over the Model Context Protocol on stdio."""
