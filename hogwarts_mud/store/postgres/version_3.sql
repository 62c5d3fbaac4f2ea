-- Accounts that are marked as programs, and the seats that they have had as such.
ALTER TABLE accounts ADD program bigint NOT NULL DEFAULT 0;
CREATE INDEX programs ON accounts (id) WHERE program = 1;
ALTER TABLE players ADD as_program bigint NOT NULL DEFAULT 0;
