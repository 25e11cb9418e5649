// Undo to any depth, storing only the state that each command changed.
#pragma once

#include <beset/base/result.hpp>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace beset {

/// The commands of one `Encounter` or `Referee` that can be undone. Call `record` after every command, and `clear`
/// after the state is replaced. The random source is not rewound.
template <class Game>
class History {
public:
    /// Stores the latest command and returns true, unless it failed or changed nothing. Call it once for each command.
    bool record(const Game& game) {
        if (!game.has_changed()) return false;
        journals_.push_back(game.copy_journal());
        return true;
    }

    /// Undoes the latest stored command; false if there is none. For a `Referee` it returns a `Result<bool>`, and after
    /// an error the command is still stored.
    auto undo(Game& game) {
        using Restored = decltype(game.restore(journals_.back()));
        if constexpr (std::is_void_v<Restored>) {
            if (journals_.empty()) return false;
            game.restore(journals_.back());
            journals_.pop_back();
            return true;
        } else {
            if (journals_.empty()) return Result<bool>{false};
            if (const Restored restored = game.restore(journals_.back()); !restored)
                return Result<bool>{restored.error()};
            journals_.pop_back();
            return Result<bool>{true};
        }
    }

    /// How many commands can be undone.
    [[nodiscard]] std::size_t size() const { return journals_.size(); }
    /// Forgets them all.
    void clear() { journals_.clear(); }

private:
    std::vector<decltype(std::declval<const Game&>().copy_journal())> journals_;
};

}  // namespace beset
