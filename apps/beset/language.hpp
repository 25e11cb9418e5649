// The script language of the `beset` command.
#pragma once

#include <beset/script/session.hpp>

namespace beset::json {
struct RuleLibrary;
}

namespace beset::script {
class FightSerializer;
}

namespace beset::cli {

/// Every shipped system, ruleset and command.
const script::Language& language();

/// What rule files may refer to. The result borrows from `catalogue`.
json::RuleLibrary make_rule_library(const script::Catalogue& catalogue);

/// Saves and loads fights of every shipped system.
const script::FightSerializer& get_serializer();

// The parts of `language()`.
void add_systems(script::Language& language);
void add_odds(script::Language& language);
void add_saves(script::Language& language);

}  // namespace beset::cli
