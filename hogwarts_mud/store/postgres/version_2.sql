-- Several nodes. A node is alive for exactly as long as it has a row.
CREATE SEQUENCE node_numbers;
CREATE TABLE nodes (
    id string PRIMARY KEY, number bigint NOT NULL, url string NOT NULL, pid bigint NOT NULL,
    phase string NOT NULL, uptime float8 NOT NULL,
    renewed_at timestamptz NOT NULL, steady_since timestamptz NOT NULL
);

-- Any role may LISTEN and NOTIFY on a channel that it can name, but only ours can read this.
ALTER TABLE claim ADD channel string NOT NULL DEFAULT replace(gen_random_uuid()::text, '-', '');

-- While a table runs, its time is its node's uptime plus `skew`. Between nodes it is `stopped_at`.
CREATE TABLE owners (
    table_id bigint PRIMARY KEY, node string REFERENCES nodes ON DELETE SET NULL,
    epoch bigint NOT NULL DEFAULT 0, skew float8 NOT NULL DEFAULT 0, stopped_at float8,
    unstored string
);
CREATE INDEX ON owners (node);
CREATE INDEX ON owners (table_id) WHERE stopped_at IS NOT NULL;

-- Locks a node's row, and gives those of the tables that it owns. A dead node gets no row at all.
-- It is a function so that it is planned once.
CREATE FUNCTION epochs_of(node_id text, table_ids bigint[]) RETURNS TABLE (id bigint, epoch bigint)
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$ BEGIN
    RETURN QUERY SELECT o.table_id, o.epoch FROM nodes n
    LEFT JOIN owners o ON o.node = n.id AND o.table_id = ANY(table_ids)
    WHERE n.id = node_id FOR KEY SHARE OF n;
END $$;

-- Names that are just being taken, and the digests of one-time codes.
CREATE TABLE tickets (
    key string PRIMARY KEY, owner string NOT NULL, value string NOT NULL, until float8 NOT NULL
);

-- What each node has added to `days`, so that a doubtful write can be repeated.
CREATE TABLE node_visits (
    node string REFERENCES nodes ON DELETE CASCADE, day string, visits bigint NOT NULL,
    guest_visitors bigint NOT NULL, account_visitors bigint NOT NULL, PRIMARY KEY (node, day)
);
