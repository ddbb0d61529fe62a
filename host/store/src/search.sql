-- Format 2: an index of the words that may be searched, by subject.
CREATE VIRTUAL TABLE search USING fts5 (text, tokenize = 'porter unicode61');

-- Erasing words must leave nothing of them in the index either.
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);

CREATE TRIGGER words_erased AFTER DELETE ON words WHEN old.kind = 'text' BEGIN
    DELETE FROM search WHERE rowid = old.subject;
END;

-- What a world had already made public.
REPLACE INTO search (rowid, text)
SELECT subject, CAST(body AS TEXT) FROM words
WHERE kind = 'text' AND subject IN (SELECT subject FROM events WHERE type = 'thought.passed');

PRAGMA user_version = 2;
