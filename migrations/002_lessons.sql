-- What users taught. `kind` is term, verified or wrong.
CREATE TABLE lessons (
    kind TEXT NOT NULL,
    scope TEXT NOT NULL, -- a JSON array of its tables' bare names, in lower case and sorted
    key TEXT NOT NULL, -- the term or question in plain words; for `wrong`, with its program
    json TEXT NOT NULL,
    PRIMARY KEY (scope, kind, key)
);

ALTER TABLE history ADD COLUMN scope TEXT; -- the bare names of the tables that were read
