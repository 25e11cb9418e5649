// The save-and-load step of the conformance suite:
//
//     beset::testing::conform(my_rules, {}, beset::json::save_and_load<MySystem>);
#pragma once

#include <beset/json/save.hpp>

namespace beset::json {

/// A new encounter under the same rules, loaded from a save of `fight`.
template <class System>
Result<Encounter<System, ScriptedDice>> save_and_load(const Encounter<System, ScriptedDice>& fight) {
    Result<std::string> text = save_text(fight);
    if (!text) return text.error();
    Result<Save> save = Save::parse(std::move(*text));
    if (!save) return save.error();
    Encounter<System, ScriptedDice> loaded{fight.rules()};
    if (const Result<> restored = save->restore(loaded); !restored) return restored.error();
    return loaded;
}

}  // namespace beset::json
