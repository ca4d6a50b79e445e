"""The encoder and the LLM client, with their runtimes."""
