// The words that version 1 of the format lets a rule file use without declaring them.
#pragma once

#include <beset/detail/compiler/vocabulary_builder.hpp>
#include <beset/detail/grammar/tree_builder.hpp>
#include <beset/rules/definition.hpp>

namespace beset::json::detail {

/// The instance flag `fuel` and, in the d20 system, the argument `effect`. Each is declared last of its kind, so
/// leaving out an unused one changes no other index.
class ImplicitDeclarations {
public:
    /// Adds to `builder` those that conflict with none of its words.
    explicit ImplicitDeclarations(beset::detail::VocabularyBuilder& builder) : vocabulary_{builder.vocabulary} {
        static constexpr const char* tributes[] = {"none", "remember-me", "keep-my-memory", "full-speed-ahead",
                                                   "suffering"};
        static constexpr Declaration effect = dsl::declare(WordKind::argument, "effect").one_of(tributes);
        static constexpr Declaration fuel = dsl::declare(WordKind::instance_flag, fuel_flag);
        if (same_name(vocabulary_.system, "d20") && builder.declare(*effect.nodes) == nullptr)
            declarations_.push_back(effect.nodes);
        if (builder.declare(*fuel.nodes) == nullptr) declarations_.push_back(fuel.nodes);
    }

    /// A layer of the declarations that `layers` refer to.
    [[nodiscard]] grammar::TreeBuilder make_layer(std::span<const Node* const> layers) const {
        grammar::TreeBuilder result;
        result.add(Op::sequence);
        for (const Node* declaration : declarations_) {
            const auto kind = static_cast<WordKind>(declaration->aux);
            const std::int64_t index = vocabulary_.find_word(kind, declaration->text).value_or(0);
            const auto is_reference = [&](const Node& node) {
                const Payload payload = get_info(node.op).payload;
                if (kind == WordKind::argument) return payload == Payload::arg && node.value == index;
                return (payload == Payload::instance_flag && node.value == index) ||
                       (payload == Payload::input && node.value == first_flag_input + index);
            };
            const auto has_reference = [&](const Node* layer) { return contains_node(*layer, is_reference); };
            if (std::any_of(layers.begin(), layers.end(), has_reference)) result.append(*declaration);
        }
        result.close(0);
        return result;
    }

private:
    const Vocabulary& vocabulary_;
    std::vector<const Node*> declarations_;
};

}  // namespace beset::json::detail
