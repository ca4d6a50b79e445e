"""From a labelled paragraph to a prompt, and from the answer to a verdict."""
