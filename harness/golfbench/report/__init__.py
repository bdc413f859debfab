"""Put results into words, tables and pages."""
