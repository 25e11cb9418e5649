// The declarations of one rule file, which are read before the entries that use their words.
#pragma once

#include <beset/detail/grammar/declarations.hpp>
#include <beset/detail/json/layer_reader.hpp>

namespace beset::json::detail {

class DeclarationReader : LayerReader {
public:
    using LayerReader::LayerReader;

    /// Starts the layer.
    void read(Value root) {
        add(root, Op::sequence);
        if (const Value declarations = root.find("declare")) {
            for (const Value declaration : declarations.members()) read_declaration(declaration);
        }
        tree_.close(0);
    }

private:
    void read_declaration(Value declaration) {
        const std::size_t node = add(declaration, Op::declare);
        set_name(node, declaration, declaration.key());
        const bool is_object = declaration.is(Type::object);
        if (is_object) declaration.only({"kind", "min", "max", "boolean", "values", "default", "levels", "per"});
        const Value kind = is_object ? declaration.at("kind") : declaration;
        tree_.nodes[node].aux = static_cast<std::uint8_t>(kind.one_of(grammar::word_kind_names, "kind of word"));
        if (is_object) {
            read_declared_values(declaration);
            read_budget_keys(declaration);
        }
        tree_.close(node);
    }

    void read_declared_values(Value declaration) {
        const Value min_value = declaration.find("min");
        const Value max_value = declaration.find("max");
        const Value values = declaration.find("values");
        const bool is_boolean = declaration.find("boolean") && declaration.at("boolean").boolean();
        const bool has_range = min_value || max_value;
        if ((has_range && is_boolean) || (values && (has_range || is_boolean)))
            declaration.fail(R"(give only one of a range ("min" and "max"), "boolean" and "values")");
        if (has_range || is_boolean) {
            const std::size_t range = add(declaration, Op::value_range);
            tree_.nodes[range].aux = static_cast<std::uint8_t>(is_boolean ? Notation::boolean : Notation::number);
            const int default_max = is_boolean ? 1 : max_amount;
            add(declaration, Op::number, min_value ? min_value.integer(-max_amount, max_amount) : 0);
            add(declaration, Op::number, max_value ? max_value.integer(-max_amount, max_amount) : default_max);
            tree_.close(range);
        }
        std::vector<std::string_view> names;
        visit_items(values,
                    [&](Value name) { set_name(add(name, Op::value_name), name, names.emplace_back(name.string())); });
        if (values && names.empty()) values.fail("the list is empty");
        const Value fallback = declaration.find("default");
        if (!fallback) return;
        if (values)
            add(fallback, Op::default_value, static_cast<std::int64_t>(fallback.one_of(names, "value")));
        else
            add(fallback, Op::default_value,
                is_boolean ? int{fallback.boolean()} : fallback.integer(-max_amount, max_amount));
    }

    void read_budget_keys(Value declaration) {
        if (const Value levels = declaration.find("levels"))
            add(levels, Op::level_count, levels.integer(1U, max_budget_levels));
        if (const Value period = declaration.find("per"))
            add(period, Op::period, static_cast<std::int64_t>(period.one_of(period_names, "period")));
    }
};

}  // namespace beset::json::detail
