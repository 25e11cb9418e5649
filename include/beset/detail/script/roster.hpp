// What a script knows of its creatures that the rules do not: their names, their sides' names and their attacks.
#pragma once

#include <beset/detail/script/parsed_line.hpp>
#include <beset/detail/text/namer.hpp>
#include <beset/odds/fight.hpp>
#include <unordered_map>

namespace beset::script {

/// In bytes, of a creature or a side.
inline constexpr std::size_t max_name_size = 128;

/// Why `name` cannot name a creature or a side, if it cannot.
inline std::optional<Error> validate_name(std::string_view name) {
    if (same_name(name, ""))
        return make_error(Errc::bad_value, {"a name needs a letter or a digit, not ", quote_input(name)});
    if (name.size() > max_name_size) return make_error(Errc::limit, {"a name can be at most 128 bytes long"});
    return std::nullopt;
}

class Roster {
public:
    struct Member {
        std::string name;
        Routine attacks = {};
        bool present = true;  ///< One that has left keeps its name here, but `find` does not match it.
        std::vector<std::string> unmodelled = {};  ///< Abilities of a monster that its sheet and attacks leave out.
        std::vector<std::string> tactics = {};     ///< Each as the text that follows `tactic WHO`.
    };

    /// A point to rewind to.
    struct Mark {
        std::size_t members = 0;
        std::size_t edits = 0;
        std::size_t labels = 0;

        friend bool operator==(const Mark&, const Mark&) = default;
    };

    /// By id.
    [[nodiscard]] const std::vector<Member>& members() const { return members_; }
    const Member& operator[](CreatureId creature_id) const { return members_[index_of(creature_id)]; }
    [[nodiscard]] const std::string& name(CreatureId creature_id) const { return (*this)[creature_id].name; }
    /// For the functions of `text/`. It borrows the roster.
    [[nodiscard]] Namer<CreatureId> namer() const {
        return [this](CreatureId creature_id) { return name(creature_id); };
    }

    [[nodiscard]] std::optional<CreatureId> find(std::string_view name) const {
        const auto found = ids_.find(name_hash(name));
        return found == ids_.end() ? std::nullopt : std::optional{found->second};
    }

    [[nodiscard]] BESET_COLD Error unknown(std::string_view name) const {
        NameSuggester suggester{name};
        for (std::size_t i = 0; i < members_.size() && i < max_suggestion_candidates; ++i) {
            if (members_[i].present) suggester.add_candidate(members_[i].name);
        }
        return suggester.make_unknown_error("creature");
    }

    /// Gives it the next id. If it is present, its name must be free.
    CreatureId add(Member member) {
        const auto creature_id = static_cast<CreatureId>(members_.size());
        members_.push_back(std::move(member));
        register_name(creature_id);
        changed_ids_.push_back(creature_id);
        return creature_id;
    }

    void replace(CreatureId creature_id, Member member) {
        edits_.emplace_back(creature_id, (*this)[creature_id]);
        store_member(creature_id, std::move(member));
    }

    void set_attacks(CreatureId creature_id, Routine attacks) {
        Member member = (*this)[creature_id];
        member.attacks = std::move(attacks);
        replace(creature_id, std::move(member));
    }

    /// The ids that have been added or replaced since the previous call. A rewind may have removed some of them since.
    std::vector<CreatureId> take_changed_ids() { return std::exchange(changed_ids_, {}); }

    /// The number that a sheet holds for a side: its index in `labels`, from 1. Zero is `none`.
    int intern(std::string_view label) {
        if (same_name(label, "none")) return 0;
        const auto [position, is_new] = numbers_.try_emplace(name_hash(label), static_cast<int>(labels_.size()) + 1);
        if (is_new) labels_.emplace_back(label);
        return position->second;
    }
    [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }
    [[nodiscard]] std::string label(int number) const {
        if (number == 0) return "none";
        const auto index = static_cast<std::size_t>(number) - 1;
        return index < labels_.size() ? labels_[index] : std::to_string(number);
    }

    [[nodiscard]] Mark mark() const { return {members_.size(), edits_.size(), labels_.size()}; }
    void rewind(const Mark& mark) {
        for (; edits_.size() > mark.edits; edits_.pop_back())
            store_member(edits_.back().first, std::move(edits_.back().second));
        for (; members_.size() > mark.members; members_.pop_back())
            unregister_name(static_cast<CreatureId>(members_.size() - 1));
        for (; labels_.size() > mark.labels; labels_.pop_back()) numbers_.erase(name_hash(labels_.back()));
    }

private:
    /// Bounds the cost of a name suggestion.
    static constexpr std::size_t max_suggestion_candidates = 2000;

    void register_name(CreatureId creature_id) {
        if ((*this)[creature_id].present) ids_[name_hash(name(creature_id))] = creature_id;
    }
    void unregister_name(CreatureId creature_id) {
        if (find(name(creature_id)) == creature_id) ids_.erase(name_hash(name(creature_id)));
    }
    void store_member(CreatureId creature_id, Member member) {
        unregister_name(creature_id);
        members_[index_of(creature_id)] = std::move(member);
        register_name(creature_id);
        changed_ids_.push_back(creature_id);
    }

    std::vector<Member> members_;
    std::vector<CreatureId> changed_ids_;
    std::vector<std::pair<CreatureId, Member>> edits_;  ///< As they were before.
    std::vector<std::string> labels_;
    std::unordered_map<std::uint64_t, CreatureId> ids_;
    std::unordered_map<std::uint64_t, int> numbers_;
};

}  // namespace beset::script
