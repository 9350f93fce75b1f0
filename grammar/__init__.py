"""From files to syntax: the rule language, YAML data, schemas and diagnostics."""
