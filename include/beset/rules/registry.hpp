// Compiles rulebooks, at compile time for `registry<…>`. `loaded.hpp` runs the same passes at run time.
#pragma once

#include <beset/detail/compiler/action_summariser.hpp>
#include <beset/detail/compiler/dependency_analyser.hpp>
#include <beset/detail/compiler/flattener.hpp>
#include <beset/detail/compiler/merger.hpp>
#include <beset/detail/compiler/row_writer.hpp>
#include <beset/detail/compiler/vocabulary_builder.hpp>
#include <beset/rules/definition.hpp>

namespace beset {

/// A string as a template argument, where compilers print it.
template <std::size_t Size>
struct Text {
    char text[Size]{};  ///< With its terminating null.

    /// Implicit, so that a literal is a template argument.
    // NOLINTNEXTLINE(google-explicit-constructor)
    constexpr Text(const char (&literal)[Size]) : Text{literal, Size} {}
    /// Copies `size - 1` characters; `size` must be at most `Size`.
    constexpr Text(const char* from, std::size_t size) {
        for (std::size_t i = 0; i + 1 < size; ++i) text[i] = from[i];
    }
};

namespace detail {

constexpr std::uint64_t compute_fingerprint(const Node* code) {
    std::uint64_t hash = 0;
    for (const Node *node = code, *end = code + code->size; node != end; ++node) {
        const OpCategory category = get_info(node->op).category;
        if (category == OpCategory::prose) continue;
        const bool is_name = node->text != nullptr && (category == OpCategory::entry || node->op == Op::value_name);
        const std::uint64_t shape = category == OpCategory::entry ? 0 : node->size;
        hash = std::rotl(hash, 23) ^ (is_name ? name_hash(node->text) : static_cast<std::uint64_t>(node->value));
        hash = (hash + (shape << 40 | std::uint64_t{node->ref} << 24 | index_of(node->op) << 8 | node->aux)) *
               0x9e3779b97f4a7c15;
    }
    return hash | 1;
}

constexpr void compile(Compilation& compilation, std::span<const Node* const> layers) {
    const bool is_compiled = !compilation.error && Merger{compilation}.merge(layers) && Linker{compilation}.link() &&
                             Flattener{compilation}.flatten() && ActionSummariser{compilation}.summarise() &&
                             RowWriter{compilation}.write();
    if (!is_compiled) return;
    DependencyAnalyser{compilation}.analyse();
    if (const auto level = compilation.vocabulary.find_word(WordKind::argument, "level"))
        compilation.summary.level_argument = static_cast<std::uint8_t>(*level + 1);
    compilation.summary.fingerprint = compute_fingerprint(compilation.code);
}

/// The rulebooks and the registered functions among a registry's arguments.
template <std::size_t Capacity>
struct Sources {
    const Node* layers[Capacity]{};
    std::size_t count = 0;
    std::span<const Native> natives;

    template <std::uint32_t NodeCapacity>
    constexpr void add(const Rulebook<NodeCapacity>& book) {
        layers[count++] = book.nodes;
    }
    constexpr void add(std::span<const Native> functions) { natives = functions; }
    [[nodiscard]] constexpr std::span<const Node* const> get_layers() const { return {layers, count}; }
};

template <Capacities Sizes>
struct FixedStorage {
    template <class T, auto Size>
    using List = T[Sizes.*Size];
};

template <Capacities Sizes>
struct FixedLists : Lists<FixedStorage<Sizes>::template List> {
    RulesSummary summary;
    CompileError error;
};

template <Capacities Sizes>
constexpr FixedLists<Sizes> compile_fixed(const VocabularyBuilder& words, std::span<const Node* const> layers,
                                          std::span<const Native> natives) {
    FixedLists<Sizes> lists{};
    Draft drafts[Sizes.entries]{};
    NameSlot draft_names[Sizes.names]{};
    const Lists<ListPointer> pointers = get_pointers(lists, [](auto* list) { return list; });
    Compilation compilation{pointers, Sizes, drafts, draft_names, words.vocabulary, natives, words.error};
    compile(compilation, layers);
    lists.summary = compilation.summary;
    lists.error = compilation.error;
    return lists;
}

template <Text Problem, Text Name, Text Within>
struct RulesDoNotCompile {
    static_assert(sizeof(Problem) == 0,
                  "the rules do not compile: the problem, the name and its entry are this template's arguments");
};

constexpr std::size_t get_text_size(std::string_view text) { return text.size() + 1; }

template <class System, Text Name, const auto&... Layers>
struct Compiled {
    static constexpr auto sources = [] {
        Sources<sizeof...(Layers)> all;
        (all.add(Layers), ...);
        return all;
    }();
    static constexpr VocabularyBuilder words{System::vocabulary, sources.get_layers()};
    static constexpr auto lists =
        compile_fixed<compute_capacities(sources.get_layers())>(words, sources.get_layers(), sources.natives);

    static constexpr Registry<System> view() {
        if constexpr (constexpr CompileError error = lists.error; error.problem != nullptr) {
            constexpr std::size_t sizes[] = {get_text_size(error.problem), get_text_size(error.name),
                                             get_text_size(error.within)};
            RulesDoNotCompile<Text<sizes[0]>{error.problem, sizes[0]}, Text<sizes[1]>{error.name, sizes[1]},
                              Text<sizes[2]>{error.within, sizes[2]}>{};
        }
        return {make_view(lists, Name.text, words.vocabulary, sources.natives)};
    }
};

}  // namespace detail

/// A ruleset compiled at compile time from rulebooks, earliest layer first, and optionally an array of `Native`.
/// A cycle or an unknown name is a compile error that shows the name.
template <class System, Text Name, const auto&... Layers>
inline constexpr Registry<System> registry = detail::Compiled<System, Name, Layers...>::view();

}  // namespace beset
