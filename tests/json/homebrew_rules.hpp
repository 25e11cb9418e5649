// Variants of one small ruleset, for tests of saves under changed rules.
#pragma once

#include <beset/json/rules.hpp>
#include <beset/rulesets/abilities.hpp>
#include <beset/rulesets/srd52.hpp>

#include "test.hpp"

namespace homebrew_rules {

using Registry = beset::Registry<beset::d20::System>;

/// srd52, then a rule file with the members `body`, then the pack, whose indexes therefore depend on `body`.
inline beset::LoadedRules compile_rules(const std::string& body) {
    const auto loaded =
        beset::json::parse_rules(R"({"version": 1, )" + body + "}", "homebrew.json", {.base = &beset::srd52::rules});
    if (!loaded) FAIL(loaded.error().message);
    return *beset::abilities::lay_over(loaded->registry<beset::d20::System>());
}

inline const Registry& get_original_rules() {
    static const beset::LoadedRules loaded = compile_rules(R"j(
        "declare": {"lit": "instance-flag", "cursed": "instance-flag", "void": "damage-type", "echo": "damage-type",
                    "power": {"kind": "argument", "max": 9}, "loud": {"kind": "argument", "boolean": true},
                    "grit": {"kind": "stat", "max": 9}, "faction": {"kind": "stat", "values": ["none", "crown", "guild"]},
                    "focus": {"kind": "budget", "per": "short-rest"}},
        "conditions": {
            "lantern": {"accepts": "lit", "effects": {"modify": "ac", "by": 1, "when": "flagged(lit)"}},
            "jinxed": {"effects": {"modify": "ac", "by": -2}, "hooks": {"on": "removed", "do": {"harm": 3}}},
            "quickened": {"hooks": {"on": "turn-start", "do": "grant-turn"}, "ends-on": "turn-end"}},
        "features": {"stubborn": {"uses": 2}, "keen": {"effects": {"modify": "speed", "by": 5}}},
        "actions": {"shout": {"does": {"harm": "power"}}, "whisper": {"does": {"harm": "grit"}}})j");
    return loaded.registry<beset::d20::System>();
}

/// The same behaviour, with new entries and words, every list in another order, and `jinxed` and `keen` renamed.
inline const Registry& get_permuted_rules() {
    static const beset::LoadedRules loaded = compile_rules(R"j(
        "declare": {"vigour": {"kind": "budget"}, "focus": {"kind": "budget", "per": "short-rest"},
                    "faction": {"kind": "stat", "values": ["none", "guild", "crown"]}, "luck": "stat",
                    "grit": {"kind": "stat", "max": 9}, "pitch": "argument",
                    "loud": {"kind": "argument", "boolean": true}, "power": {"kind": "argument", "max": 9},
                    "echo": "damage-type", "void": "damage-type", "cursed": "instance-flag", "lit": "instance-flag"},
        "conditions": {
            "soaked": {},
            "quickened": {"hooks": {"on": "turn-start", "do": "grant-turn"}, "ends-on": "turn-end"},
            "unlucky": {"aliases": "jinxed", "effects": {"modify": "ac", "by": -2},
                        "hooks": {"on": "removed", "do": {"harm": 3}}},
            "lantern": {"accepts": "lit", "effects": {"modify": "ac", "by": 1, "when": "flagged(lit)"}}},
        "features": {"swift": {"aliases": "keen", "effects": {"modify": "speed", "by": 5}}, "stubborn": {"uses": 2}},
        "actions": {"hum": {"does": {"harm": 1}}, "whisper": {"does": {"harm": "grit"}},
                    "shout": {"does": {"harm": "power"}}})j");
    return loaded.registry<beset::d20::System>();
}

/// Of the original entries and words, it has only `lantern`, and `faction` without `guild`.
inline const Registry& get_reduced_rules() {
    static const beset::LoadedRules loaded = compile_rules(R"j(
        "declare": {"faction": {"kind": "stat", "values": ["none", "crown"]}},
        "conditions": {"lantern": {}})j");
    return loaded.registry<beset::d20::System>();
}

}  // namespace homebrew_rules
