"""The checks that a candidate can fail. Calibration files and `ask_explain` use these names."""

CHECK_MESSAGES = {
    "wrong_kind": "The answer is not of the kind that the question asks for.",
    "wrong_length": "The answer doesn't have as many items as were asked for.",
    "unused_number": "A number in the question is not in the SQL.",
    "unused_value": "A value that the question names is not in the SQL.",
    "unasked_value": "The SQL filters on a value that the question doesn't name.",
    "absent_value": "The SQL looks for a value that no row holds.",
    "unused_term": "A term that you taught is in the question but not in the SQL.",
    "passed_over": "The question names a column that the SQL doesn't use.",
    "stand_in": "The SQL uses a column that may not be what the question asks about.",
    "other_subject": "The question asks for something that no column is named after.",
    "wrong_direction": "The SQL may sort or compare the wrong way round.",
    "missing_operation": "The SQL lacks a calculation that the question asks for.",
    "swapped_word": "The SQL uses a column whose name differs from the question's words for it.",
    "stray_join": "The SQL joins tables on columns that are not their keys, or joins one that it has no use for.",
    "circular": "The SQL gives back what it was told, or compares something with itself.",
    "text_as_number": "The SQL sorts or compares a text column as if it held numbers.",
    "edited": "The model's SQL didn't fit the question, so tabql changed it.",
    "lacking_column": "The question may need a column that the table doesn't have.",
    "unlabeled_groups": "The SQL gives a figure for each group without the group's name.",
    "empty": "The SQL finds nothing.",
}
