// Damage whose labels are damage types: `1d8[slashing]+4+1d6[fire]`.
#pragma once

#include <fmt/format.h>

#include <beset/detail/dice/parser.hpp>
#include <beset/detail/script/call.hpp>

namespace beset::script {

/// The parts of one damage event, in the order in which they are rolled.
struct TypedDamage {
    ExtraDamage first;
    std::vector<ExtraDamage> rest = {};
};

namespace detail {

/// The damage type among the labels of `term`, which is valid dice; `none` if there is none.
inline DamageType read_label_type(Call& call, std::string_view term) {
    unsigned type = 0;
    for (std::size_t start = term.find('['); start != std::string_view::npos; start = term.find('[', start + 1)) {
        const std::string_view label = term.substr(start + 1, term.find(']', start) - start - 1);
        const unsigned index = find_name(call.vocabulary().types, label).value_or(0);
        if (index != 0 && type != 0 && index != type)
            call.fail(Errc::bad_value,
                      {"the term ", quote_input(term), " has two damage types; give each its own term"});
        if (index != 0) type = index;
    }
    return static_cast<DamageType>(type);
}

}  // namespace detail

/// A label that is a damage type gives the type of its term. A constant with none has the type of the term before it,
/// and any other term has `default_type`.
inline TypedDamage parse_typed_damage(Call& call, std::string_view text, DamageType default_type) {
    const Dice whole = call.as_dice(text);
    if (call.failed() || text.find('[') == std::string_view::npos) return {{whole, default_type}};
    std::vector<std::pair<std::string, DamageType>> runs;
    for (std::size_t start = 0; start < text.size();) {
        Dice dice;
        beset::detail::DiceParser parser{text, dice, start};
        const std::size_t end = parser.skip_summand() ? parser.get_offset() : text.size();
        const std::string_view term = text.substr(start, end - start);
        DamageType type = detail::read_label_type(call, term);
        if (type == DamageType::none) type = dice.is_constant() && !runs.empty() ? runs.back().second : default_type;
        // The zero keeps a leading minus a subtraction.
        if (runs.empty() || runs.back().second != type) runs.emplace_back(runs.empty() ? "" : "0", type);
        runs.back().first += term;
        start = end;
    }
    TypedDamage damage{{call.as_dice(runs[0].first), runs[0].second}};
    for (const auto& [run, type] : std::span{runs}.subspan(1)) damage.rest.push_back({call.as_dice(run), type});
    return damage;
}

}  // namespace beset::script
