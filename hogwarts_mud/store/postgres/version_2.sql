-- Several nodes. A node is alive for exactly as long as it has a row.
CREATE SEQUENCE node_numbers;
CREATE TABLE nodes (
    id string PRIMARY KEY, number bigint NOT NULL, url string NOT NULL, pid bigint NOT NULL,
    phase string NOT NULL, uptime float8 NOT NULL,
    renewed_at timestamptz NOT NULL, steady_since timestamptz NOT NULL
);

-- While a table runs, its time is its node's uptime plus `skew`. Between nodes it is `stopped_at`.
CREATE TABLE owners (
    table_id bigint PRIMARY KEY, node string REFERENCES nodes ON DELETE SET NULL,
    epoch bigint NOT NULL DEFAULT 0, skew float8 NOT NULL DEFAULT 0, stopped_at float8,
    unstored string
);
CREATE INDEX ON owners (node);
CREATE INDEX ON owners (table_id) WHERE stopped_at IS NOT NULL;

-- Names that are just being taken, and the digests of one-time codes.
CREATE TABLE tickets (
    key string PRIMARY KEY, owner string NOT NULL, value string NOT NULL, until float8 NOT NULL
);

-- What each node has added to `days`, so that a doubtful write can be repeated.
CREATE TABLE node_visits (
    node string REFERENCES nodes ON DELETE CASCADE, day string, visits bigint NOT NULL,
    guest_visitors bigint NOT NULL, account_visitors bigint NOT NULL, PRIMARY KEY (node, day)
);
