"""The store on PostgreSQL: connecting, the schema, the claim and backups. It needs psycopg."""
