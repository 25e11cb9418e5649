// Rulesets compiled at run time, by the same passes and into the same view as `registry<…>`.
#pragma once

#include <atomic>
#include <beset/detail/util/suggest.hpp>
#include <beset/rules/registry.hpp>
#include <forward_list>
#include <memory>
#include <string>
#include <vector>

namespace beset {

/// The most rows that a loaded ruleset may flatten to.
inline constexpr std::uint32_t max_rows = 1U << 20;

/// Owns the tables and all the text of a ruleset. It is move-only, and moving it keeps them in place.
class LoadedRules {
public:
    /// Each layer is a well-formed tree of entries: a `Rulebook`'s `nodes`, or another ruleset's `code`. They are
    /// copied; `natives` is not. If `error` is given, it is set on failure and points into the layers. `vocabulary` is
    /// the system's, or that of any of its rulesets; only the layers declare words.
    static Result<LoadedRules> compile(const Vocabulary& vocabulary, std::string_view name,
                                       std::span<const Node* const> layers, std::span<const Native> natives = {},
                                       CompileError* error = nullptr) {
        const Vocabulary& system = *vocabulary.get_system();
        const detail::VocabularyBuilder words{system, layers};
        for (std::uint32_t factor = 1;; factor *= 4) {
            LoadedRules loaded;
            const detail::Capacities capacities = detail::compute_capacities(layers, factor);
            std::vector<detail::Draft> drafts(capacities.entries);
            std::vector<detail::NameSlot> draft_names(capacities.names);
            const auto lists =
                detail::get_pointers(loaded.lists_, [&](auto& list) { return list.allocate(capacities); });
            detail::Compilation compilation{lists,   capacities, drafts.data(), draft_names.data(), words.vocabulary,
                                            natives, words.error};
            detail::compile(compilation, layers);
            if (compilation.error.problem == problem::capacity_exceeded && capacities.rows < max_rows) continue;
            if (compilation.error) {
                if (error != nullptr) *error = compilation.error;
                return describe_error(compilation.error, layers);
            }
            loaded.copy_text(compilation.summary);
            // Built again from the merged code, so that it borrows only the copied text.
            const Node* const merged[] = {compilation.code};
            loaded.words_ = std::make_unique<detail::VocabularyBuilder>(system, merged);
            loaded.views_->rules = detail::make_view(compilation, loaded.text_.emplace_front(name).c_str(),
                                                     loaded.words_->vocabulary, natives);
            return loaded;
        }
    }

    /// The tables, with no system in their type. The reference stays valid after a move.
    [[nodiscard]] const Rules& rules() const { return views_->rules; }

    /// The rules, typed for the system whose vocabulary they were compiled with. The reference stays valid until this
    /// is destroyed or assigned to, even after a move.
    template <class System>
    [[nodiscard]] const Registry<System>& registry() const {
        if (rules().vocabulary->get_system() != &System::vocabulary)
            detail::broken_precondition("these rules are for another system");
        return views_->template get_registry<System>();
    }

private:
    LoadedRules() = default;

    /// A `Registry` is made on first use, because only then is its type known.
    struct Views {
        struct Deleter {
            void operator()(void* memory) const { ::operator delete(memory); }
        };

        template <class System>
        const Registry<System>& get_registry() {
            static_assert(std::is_trivially_destructible_v<Registry<System>>);
            void* current = typed_rules.load();
            if (current == nullptr) {
                std::unique_ptr<void, Deleter> candidate{new Registry<System>{rules}};
                if (typed_rules.compare_exchange_strong(current, candidate.get())) {
                    current = candidate.get();
                    owner = std::move(candidate);
                }
            }
            return *static_cast<const Registry<System>*>(current);
        }

        Rules rules{};
        std::atomic<void*> typed_rules = nullptr;
        std::unique_ptr<void, Deleter> owner;
    };

    template <class T, auto Size>
    struct HeapList : std::vector<T> {
        T* allocate(const detail::Capacities& capacities) {
            this->resize(capacities.*Size);
            return this->data();
        }
    };

    void copy_text(const RulesSummary& summary) {
        for (Node& node : lists_.code) {
            if (node.text != nullptr) node.text = text_.emplace_front(node.text).c_str();
        }
        for (detail::NameSlot& slot : lists_.names) {
            if (slot.name != nullptr) slot.name = text_.emplace_front(slot.name).c_str();
        }
        for (ConditionInfo& info : std::span{lists_.conditions}.first(summary.entry_count))
            info.name = lists_.code[info.node].text;
        for (ActionInfo& info : std::span{lists_.actions}.first(summary.action_count))
            info.name = lists_.code[info.node].text;
    }

    static Error describe_error(const CompileError& error, std::span<const Node* const> layers) {
        const std::string_view name = error.name;
        if (error.problem != problem::unknown_condition && error.problem != problem::unknown_action) {
            if (name == error.within) return make_error(Errc::bad_rules, {"in '", name, "': ", error.problem});
            return make_error(Errc::bad_rules, {"in '", error.within, "': ", error.problem, " '", name, "'"});
        }
        const bool is_action = error.problem == problem::unknown_action;
        NameSuggester suggester{name};
        for (const Node* layer : layers) {
            for (const Node& node : std::span{layer, layer->size}) {
                if (node.op == (is_action ? Op::action : Op::condition) && !same_name(node.text, name))
                    suggester.add_candidate(node.text);
            }
        }
        const Error unknown = suggester.make_unknown_error(is_action ? "action" : "condition");
        return make_error(Errc::bad_rules, {"in '", error.within, "': ", unknown.message});
    }

    detail::Lists<HeapList> lists_;
    std::forward_list<std::string> text_;
    std::unique_ptr<detail::VocabularyBuilder> words_;
    std::unique_ptr<Views> views_ = std::make_unique<Views>();
};

}  // namespace beset
