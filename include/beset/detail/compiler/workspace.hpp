// The lists that the compiler fills, and how it reports an error. The caller owns the memory: static arrays for a
// `constexpr` ruleset, vectors for a loaded one.
#pragma once

#include <beset/rules/tables.hpp>
#include <span>

namespace beset {

/// Why definitions do not compile.
struct CompileError {
    const char* problem = nullptr;  ///< Null when there is none.
    const char* name = "";          ///< The name that causes it.
    const char* within = "";        ///< The entry that it is in.

    /// True if there is a problem.
    constexpr explicit operator bool() const { return problem != nullptr; }
};

/// The problems that callers tell apart, by address.
namespace problem {
inline constexpr char unknown_condition[] = "unknown condition";
inline constexpr char unknown_action[] = "unknown action";
inline constexpr char unknown_function[] = "unknown function";
inline constexpr char misplaced_dice[] = "dice where nothing is rolled; roll them into a local first";
inline constexpr char capacity_exceeded[] = "too many includes and effects for its size";
}  // namespace problem

namespace detail {

/// An entry of some layer, before it is copied into the merged rulebook.
struct Draft {
    const Node* node;  ///< Null once dropped.
    std::uint32_t layer;
    std::uint32_t next_amendment;
    std::uint32_t last_amendment;
};

/// The size of each list.
struct Capacities {
    std::uint32_t nodes = 1;
    std::uint32_t entries = 1;
    std::uint32_t names = 16;
    std::uint32_t parts = 0;
    std::uint32_t rows = 0;
    std::uint32_t actions = 0;
    std::uint32_t clauses = 0;
    std::uint32_t roll_classes = 1;
};

/// What `layers` need. Parts, rows and clauses depend on `includes` and `like`, so they are an estimate that `factor`
/// multiplies.
constexpr Capacities compute_capacities(std::span<const Node* const> layers, std::uint32_t factor = 1) {
    Capacities capacities;
    for (const Node* layer : layers) {
        capacities.nodes += layer->size;
        for (const Node& entry : children(*layer)) {
            ++capacities.entries;
            for (const Node* clause = &entry + 1; clause != &entry + entry.size; clause += clause->size)
                ++capacities.clauses;
        }
    }
    capacities.actions = capacities.entries + capacities.clauses;
    while (capacities.names <= capacities.actions + capacities.actions / 4) capacities.names *= 2;
    capacities.parts = factor * (64 + 8 * capacities.entries);
    capacities.rows = factor * (128 + 4 * capacities.clauses);
    capacities.clauses = factor * (capacities.clauses + capacities.nodes / 2 + 1);
    return capacities;
}

/// The lists that a ruleset compiles to, which start as zeros. `List<T, Size>` is the storage for as many `T`s as the
/// member `Size` of the ruleset's `Capacities` says.
template <template <class, auto> class List>
struct Lists {
    List<Node, &Capacities::nodes> code;
    List<ConditionInfo, &Capacities::entries> conditions;
    List<Part, &Capacities::parts> parts;
    List<Row, &Capacities::rows> rows;
    List<RollClasses, &Capacities::roll_classes> roll_classes;
    List<ActionInfo, &Capacities::actions> actions;
    List<std::uint32_t, &Capacities::clauses> clauses;
    List<ConditionId, &Capacities::entries> derived;
    List<NameSlot, &Capacities::names> names;
};

template <class T, auto Size>
using ListPointer = T*;

/// The result of `get_data(list)` for each of `lists`.
constexpr Lists<ListPointer> get_pointers(auto& lists, auto get_data) {
    return {get_data(lists.code),    get_data(lists.conditions),   get_data(lists.parts),
            get_data(lists.rows),    get_data(lists.roll_classes), get_data(lists.actions),
            get_data(lists.clauses), get_data(lists.derived),      get_data(lists.names)};
}

/// The view of compiled `Lists`, which are arrays or pointers and have a `summary` besides.
constexpr Rules make_view(const auto& lists, const char* name, const Vocabulary& vocabulary,
                          std::span<const Native> natives) {
    return {lists.summary,      name,          &vocabulary,   lists.code,    lists.conditions, lists.parts, lists.rows,
            lists.roll_classes, lists.actions, lists.clauses, lists.derived, lists.names,      natives};
}

/// What the passes of the compiler share.
struct Compilation : Lists<ListPointer> {
    Capacities capacities;
    Draft* drafts;          ///< `capacities.entries` zeros.
    NameSlot* draft_names;  ///< `capacities.names` zeros.
    const Vocabulary& vocabulary;
    std::span<const Native> natives;
    CompileError error;
    RulesSummary summary{};
    std::uint32_t clause_count = 0;

    /// Keeps the first error. Always false, to be returned.
    constexpr bool fail(const char* problem, const char* name, const char* within) {
        if (!error) error = {problem, name, within};
        return false;
    }

    [[nodiscard]] constexpr std::uint32_t get_offset(const Node& node) const {
        return static_cast<std::uint32_t>(&node - code);
    }

    constexpr void list_clause(const Node& clause) {
        if (clause_count == capacities.clauses)
            fail(problem::capacity_exceeded, "", "");
        else
            clauses[clause_count++] = get_offset(clause);
    }
    /// The slot of `table` for the name of `node`.
    constexpr NameSlot& find_name_slot(NameSlot* table, Namespace name_space, const Node& node) const {
        return find_slot(table, capacities.names, name_space, static_cast<std::uint64_t>(node.value), node.text);
    }
};

constexpr NameSlot make_name_slot(Namespace name_space, const Node& node, std::uint32_t id) {
    return {node.text, static_cast<std::uint64_t>(node.value), id, name_space};
}

}  // namespace detail
}  // namespace beset
