// A second translation unit: the two must link, and share one copy of a ruleset.
#include <beset/rulesets/srd52.hpp>

const beset::Rules* get_rules_from_second_file() { return &beset::srd52::rules; }
