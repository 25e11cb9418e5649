// The baseline for queries: modular5e's attack rules as masks, with no engine and no branch. It knows one source for
// each condition, checks no input, and takes every line of sight as clear.
#pragma once

#include "population.hpp"

namespace beset::bench::mask_baseline {

enum Bit : std::uint32_t {
    addled = 1U << 0,
    enfeebled = 1U << 1,
    off_balance = 1U << 2,
    clumsy = 1U << 3,
    defenceless = 1U << 4,
    vulnerable = 1U << 5,
    entangled = 1U << 6,
    frozen = 1U << 7,
    shocked = 1U << 8,
    blinded = 1U << 9,
    frightened = 1U << 10,
    hidden = 1U << 11,
    incapacitated = 1U << 12,
    invisible = 1U << 13,
    paralyzed = 1U << 14,
    petrified = 1U << 15,
    poisoned = 1U << 16,
    prone = 1U << 17,
    restrained = 1U << 18,
    stunned = 1U << 19,
    unconscious = 1U << 20,
};

inline constexpr const char* bit_names[] = {
    "addled",    "enfeebled", "off-balance", "clumsy",     "defenceless", "vulnerable",    "entangled",
    "frozen",    "shocked",   "blinded",     "frightened", "hidden",      "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned",    "prone",      "restrained",  "stunned",       "unconscious"};

inline constexpr auto no_creature = static_cast<CreatureId>(0xffff);

struct Creature {
    std::uint32_t bits = 0;
    CreatureId marker = no_creature;
    CreatureId grappler = no_creature;
    CreatureId charmer = no_creature;
    CreatureId fear_source = {};
    std::uint8_t blessed = 0;
    std::uint8_t baned = 0;
    std::uint8_t exhaustion = 0;
};

struct Answer {
    Mode mode;
    bool allowed;
    bool critical;
    std::uint8_t added_die;
    std::uint8_t subtracted_die;
    int modifier;
};

inline Answer query_attack(const Creature* creatures, const CreaturePair& pair) {
    static constexpr std::uint32_t any_ability_mask = clumsy | blinded | poisoned | prone | restrained | unconscious;
    static constexpr std::uint32_t disadvantage_masks[] = {0,
                                                           any_ability_mask | enfeebled,
                                                           any_ability_mask | off_balance | restrained,
                                                           any_ability_mask,
                                                           any_ability_mask | addled,
                                                           any_ability_mask | addled,
                                                           any_ability_mask | addled};
    constexpr std::uint32_t advantage_mask = defenceless | entangled | frozen | shocked | blinded | paralyzed |
                                             petrified | prone | restrained | stunned | unconscious;
    constexpr std::uint32_t cannot_act_mask = incapacitated | paralyzed | petrified | stunned | unconscious;
    const Creature& actor = creatures[index_of(pair.actor)];
    const std::uint32_t target = creatures[index_of(pair.target)].bits;
    const auto is_other_creature = [&](CreatureId source) {
        return unsigned{source != no_creature} & unsigned{source != pair.target};
    };
    const unsigned sees_source = unsigned{(creatures[index_of(actor.fear_source)].bits & (hidden | invisible)) == 0} |
                                 unsigned{actor.fear_source == pair.actor};
    const unsigned is_frightened = unsigned{(actor.bits & frightened) != 0} & sees_source;
    const unsigned has_advantage = ((actor.bits & (hidden | invisible)) | (target & advantage_mask)) != 0;
    const unsigned has_disadvantage =
        unsigned{((actor.bits & disadvantage_masks[index_of(pair.ability)]) | (target & invisible)) != 0} |
        is_other_creature(actor.marker) | is_other_creature(actor.grappler) | is_frightened;
    const unsigned is_forbidden =
        unsigned{((actor.bits & cannot_act_mask) | (target & hidden)) != 0} | unsigned{actor.charmer == pair.target};
    const std::uint32_t critical_mask = vulnerable | ((paralyzed | unconscious) & (0U - unsigned{pair.distance <= 5}));
    return {static_cast<Mode>((has_advantage & ~has_disadvantage) | (has_disadvantage & ~has_advantage) << 1),
            is_forbidden == 0,
            (target & critical_mask) != 0,
            actor.blessed,
            actor.baned,
            -2 * actor.exhaustion};
}

/// Converts the applied instances only: the masks of `query_attack` account for included conditions.
inline std::vector<Creature> convert_creatures(const UntracedEncounter& encounter) {
    std::vector<Creature> creatures;
    for (const auto& original : encounter.position().creatures) {
        Creature& creature = creatures.emplace_back();
        for (const Instance<CreatureId>& instance : original.conditions) {
            const std::string_view name = encounter.rules()[instance.id()].name;
            if (const auto index = find_name(bit_names, name); index && instance.in_force())
                creature.bits |= 1U << *index;
            if (name == "marked") creature.marker = instance.source;
            if (name == "grappled") creature.grappler = instance.source;
            if (name == "charmed") creature.charmer = instance.source;
            if (name == "frightened") creature.fear_source = instance.source;
            if (name == "blessed") creature.blessed = static_cast<std::uint8_t>(instance.value().begin()->sides);
            if (name == "baned") creature.baned = static_cast<std::uint8_t>(instance.value().begin()->sides);
            if (name == "exhaustion") creature.exhaustion = static_cast<std::uint8_t>(instance.stacks);
        }
    }
    return creatures;
}

inline bool is_same_answer(const Answer& expected, const Modifiers& actual) {
    Dice added{expected.modifier};
    Term subtracted = d(1, expected.subtracted_die);
    subtracted.subtracted = true;
    if (expected.added_die != 0) (void)added.push(d(1, expected.added_die));
    if (expected.subtracted_die != 0) (void)added.push(subtracted);
    return expected.mode == actual.mode() && expected.allowed == actual.allowed() &&
           expected.critical == actual.auto_critical() && added == actual.added;
}

}  // namespace beset::bench::mask_baseline
