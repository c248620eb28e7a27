"""The feature names that a calibration file may weight. They are part of that file's format: never rename one."""

from tabql.core.checks import CHECK_MESSAGES

CANDIDATE_FEATURES = frozenset(CHECK_MESSAGES) | frozenset(
    """arithmetic asks_change asks_either asks_sequence boolean chance column_fit counts_all decline_chance declined
    declined_after_error declined_asked declined_change declined_present entropy follows_error guessed invented joins
    long_question missing_breakdown missing_comparison missing_negation near_decline nested no_logprobs
    number_for_name pattern refined retyped row_order safe_form scout some_for_all surprise thinking thinking_logprob tie
    unasked_columns unasked_distinct unasked_limit unasked_number unexpected_list unexpected_table unexplained_words
    unused_column weakest_token zero""".split()
)
SELECTION_FEATURES = frozenset({"soundness", "share", "rival", "programs", "both_models", "both_paths"})
