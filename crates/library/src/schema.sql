-- Version 1. Two processes may both find the file empty, and then run this in turn.
PRAGMA application_id = 0x43484c42;

CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    revision INTEGER NOT NULL,
    digest BLOB NOT NULL,
    -- Milliseconds since 1970, or null: when it was last opened or changed, and when it was removed.
    touched INTEGER,
    removed INTEGER,
    plies INTEGER NOT NULL,
    tags TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS games_by_digest ON games (digest);
CREATE INDEX IF NOT EXISTS games_by_use ON games (touched) WHERE touched IS NOT NULL;
CREATE INDEX IF NOT EXISTS games_removed ON games (removed) WHERE removed IS NOT NULL;

-- JSON in zlib's format.
CREATE TABLE IF NOT EXISTS contents (game INTEGER PRIMARY KEY, record BLOB NOT NULL, play BLOB, review BLOB);

-- The digest of each stored game from outside that has a game here.
CREATE TABLE IF NOT EXISTS taken (digest BLOB PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID;

-- The rest is an index of the games that are not removed.
CREATE TABLE IF NOT EXISTS players (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS catalogue (
    game INTEGER PRIMARY KEY,
    red INTEGER NOT NULL,
    black INTEGER NOT NULL,
    result INTEGER NOT NULL,
    date INTEGER,
    event TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS catalogue_by_red ON catalogue (red);
CREATE INDEX IF NOT EXISTS catalogue_by_black ON catalogue (black);
CREATE TABLE IF NOT EXISTS positions (bucket INTEGER PRIMARY KEY, entries BLOB NOT NULL);
