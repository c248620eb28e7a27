-- Profiles and model-written descriptions, by a hash of what they were made from.
CREATE TABLE profiles (
    key TEXT PRIMARY KEY,
    json TEXT NOT NULL,
    made_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
);

-- Remembered programs, by a hash of the tables' schema, the question, the model and the effort.
CREATE TABLE programs (
    key TEXT PRIMARY KEY,
    json TEXT NOT NULL,
    made_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
);

CREATE TABLE history (
    id TEXT PRIMARY KEY,
    asked_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    user TEXT NOT NULL,
    tables TEXT NOT NULL, -- a JSON array of the names as they were given
    question TEXT NOT NULL,
    answer TEXT,
    confidence REAL NOT NULL,
    status TEXT NOT NULL,
    kind TEXT,
    sql TEXT,
    reason TEXT,
    program TEXT, -- the SQL over the clean view
    program_key TEXT, -- its row in programs
    seconds REAL NOT NULL
);
CREATE INDEX history_by_user ON history (user, asked_at);

-- Advice that is given only once.
CREATE TABLE notices (key TEXT PRIMARY KEY);
