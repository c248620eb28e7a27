-- A lesson now belongs to a file or database, and no longer to every table of a name.
-- The upgrade_* and get_lesson_field functions are registered by tabql/store/migrate.py.
ALTER TABLE lessons RENAME TO lessons_2;

CREATE TABLE lessons (
    location TEXT NOT NULL, -- of its first table; empty if the lesson is unbound
    key TEXT NOT NULL UNIQUE, -- its tables, kind and subject: a lesson replaces one with the same key
    json TEXT NOT NULL
);
CREATE INDEX lessons_by_location ON lessons (location);

REPLACE INTO lessons (location, key, json)
SELECT get_lesson_field(upgraded, 'location'), get_lesson_field(upgraded, 'key'), upgraded
FROM (SELECT upgrade_lesson(json) AS upgraded FROM lessons_2 ORDER BY rowid);

DROP TABLE lessons_2;

-- `scope` held bare names. It now holds the location, schema and name of each table that the query read.
UPDATE history SET scope = upgrade_scope(tables, scope) WHERE scope IS NOT NULL;

ALTER TABLE history ADD COLUMN is_logical INTEGER NOT NULL DEFAULT 1; -- 0 if `program` is plain SQL
ALTER TABLE history ADD COLUMN prompt_tokens INTEGER;
ALTER TABLE history ADD COLUMN completion_tokens INTEGER;
