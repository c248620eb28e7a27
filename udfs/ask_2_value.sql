-- Internal. An answer's value, if it is `answered` and of one of the given kinds.
CREATE OR REPLACE TEMP MACRO _tabql_value(result, kinds) AS list_transform(
    [result], lambda r: CASE WHEN r.status = 'answered' AND list_contains(kinds, r.kind) THEN r.value END
)[1];
