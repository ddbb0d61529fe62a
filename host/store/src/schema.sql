-- The log. Each hash covers its row and the hash before it.
CREATE TABLE events (
    seq     INTEGER PRIMARY KEY,
    version INTEGER NOT NULL,
    at_ms   INTEGER NOT NULL,
    actor   TEXT NOT NULL,
    cause   TEXT NOT NULL,
    subject INTEGER,
    type    TEXT NOT NULL,
    body    TEXT NOT NULL,
    hash    TEXT NOT NULL
) STRICT;

CREATE INDEX events_by_subject ON events (subject) WHERE subject IS NOT NULL;
CREATE INDEX events_by_type ON events (type);

-- Words that events refer to by salted digest, filed under the subject that they quote. Erasing a row
-- leaves the chain whole.
CREATE TABLE words (
    subject INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    salt    BLOB NOT NULL,
    body    BLOB NOT NULL
) STRICT;

CREATE INDEX words_by_subject ON words (subject);
CREATE INDEX words_by_kind ON words (kind);

-- Words that nobody may read yet. Only the writer ever selects from here.
CREATE TABLE sealed (
    subject INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    salt    BLOB NOT NULL,
    body    BLOB NOT NULL
) STRICT;

-- The state as of one event, so that opening need not start from the first. It can always be rebuilt.
CREATE TABLE checkpoint (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    seq  INTEGER NOT NULL,
    hash TEXT NOT NULL,
    body BLOB NOT NULL
) STRICT;

PRAGMA user_version = 1;
