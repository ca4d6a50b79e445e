"""Tables, schema version and queries. The only package that uses LanceDB."""
