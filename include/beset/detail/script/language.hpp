// All that a script can say: its commands and its rulesets. `standard_language()` in commands.hpp starts one.
#pragma once

#include <beset/detail/script/call.hpp>

namespace beset::script {

/// One command of a `Language`.
struct Command {
    std::string name;  ///< The first word of its lines.
    /// `apply WHO CONDITION [VALUE]`. Capitals stand for values, brackets hold what may be left out, `|` parts choices.
    std::string usage;
    std::string help;  ///< One line.
    /// With spaces between. `SHEET` stands for the system's sheet keys, `ROLL` for a roll's and `FLAGS` for the
    /// ruleset's instance flags; see `list_keys`.
    std::string keys;
    std::function<void(Call&)> run;  ///< The handler. If it fails the call, the session undoes what it did.
    bool needs_rules = true;         ///< It is an error before a `rules` line.
    /// If set, it is for fights of that system alone, and there hides a command of that name that is for all.
    const Vocabulary* system = nullptr;
};

/// A creature that is about to be added.
struct CreatureTemplate {
    std::vector<StatValue> stats;  ///< Written in order. Leave a maximum out, so that it follows `hp=`.
    std::vector<Key> immune;       ///< Conditions that the ruleset has.
    Routine attacks;               ///< Those of one turn, in order.
    List unmodelled = {};          ///< Abilities that the above leave out.
    Profile profile = {};          ///< Its `immune` is replaced by the member above.
};

/// Set it up once; sessions on any thread can then share it.
class Language {
public:
    Catalogue catalogue;  ///< What `rules` lines can name.
    /// Answers `add WHO like=INDEX`, before the line's other keys override it. It reports an error through the call.
    std::function<CreatureTemplate(Call&, std::string_view index)> like;

    /// Replaces a command of the same name and system.
    void add(Command command) {
        const std::uint64_t hash = name_hash(command.name);
        for (std::size_t i = 0; i < commands_.size(); ++i) {
            if (hashes_[i] == hash && commands_[i].system == command.system) {
                commands_[i] = std::move(command);
                return;
            }
        }
        hashes_.push_back(hash);
        commands_.push_back(std::move(command));
    }

    /// A name comes once for each system that has its own command of that name.
    [[nodiscard]] std::span<const Command> commands() const { return commands_; }

    /// The command that the system of `vocabulary` uses; failing that, another system's; failing that, null.
    [[nodiscard]] const Command* find(std::string_view name, const Vocabulary* vocabulary) const {
        const Vocabulary* system = vocabulary != nullptr ? vocabulary->get_system() : nullptr;
        const std::uint64_t hash = name_hash(name);
        const Command* best = nullptr;
        for (std::size_t i = 0; i < commands_.size(); ++i) {
            if (hashes_[i] != hash) continue;
            if (commands_[i].system == system) return &commands_[i];
            if (best == nullptr || commands_[i].system == nullptr) best = &commands_[i];
        }
        return best;
    }

    /// The error for the unknown command `name`, with the nearest known name.
    [[nodiscard]] BESET_COLD Error unknown(std::string_view name) const {
        NameSuggester suggester{name};
        for (const Command& command : commands_) suggester.add_candidate(command.name);
        return suggester.make_unknown_error("command");
    }

private:
    std::vector<Command> commands_;
    std::vector<std::uint64_t> hashes_;
};

}  // namespace beset::script
