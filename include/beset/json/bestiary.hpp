// Monsters for the d20 system, from the JSON of the 5e-bits project.
#pragma once

#include <beset/detail/json/monster.hpp>
#include <unordered_map>

namespace beset::json {

/// A set of monsters with unique indices. `Monster::under(rules)` returns a `MonsterSetup`: the `sheet` and `immune`
/// list for `Encounter::add`, the attack `routine`, and the `unmodelled` abilities. It borrows from the monster.
class Bestiary {
public:
    /// Reads an array of monsters, or one monster. An error message gives the file, line, column and cause.
    static Result<Bestiary> read(const std::filesystem::path& path) { return from_document(Document::read(path)); }
    /// As `read`, from text. `name` identifies the text in error messages.
    static Result<Bestiary> parse(std::string text, std::string name = "bestiary") {
        return from_document(Document::parse(std::move(text), std::move(name)));
    }

    /// In the file's order.
    [[nodiscard]] const std::vector<Monster>& monsters() const { return monsters_; }

    /// The monster whose index matches `index` as a name, or an error with a suggestion. `merge` invalidates the
    /// pointer.
    [[nodiscard]] Result<const Monster*> find(std::string_view index) const {
        if (const auto position = indices_.find(name_hash(index)); position != indices_.end())
            return &monsters_[position->second];
        NameSuggester suggester{index};
        for (const Monster& monster : monsters_) suggester.add_candidate(monster.index);
        return suggester.make_unknown_error("monster");
    }

    /// Adds the monsters of `other`, which replace any with the same index.
    void merge(Bestiary other) {
        for (Monster& monster : other.monsters_) (void)insert_or_replace(std::move(monster));
    }

private:
    /// False if it replaced one.
    bool insert_or_replace(Monster monster) {
        const auto [position, is_new] = indices_.try_emplace(name_hash(monster.index), monsters_.size());
        (is_new ? monsters_.emplace_back() : monsters_[position->second]) = std::move(monster);
        return is_new;
    }

    static Result<Bestiary> from_document(const Result<Document>& document) {
        if (!document) return document.error();
        Bestiary bestiary;
        const auto add = [&](Value entry) {
            if (document->ok() && !bestiary.insert_or_replace(detail::read_monster(entry)))
                entry.at("index").fail("an earlier monster has this index");
        };
        if (document->root().is(Type::object)) {
            add(document->root());
        } else {
            for (const Value entry : document->root().elements()) add(entry);
        }
        if (!document->ok()) return document->error();
        return bestiary;
    }

    std::vector<Monster> monsters_;
    std::unordered_map<std::uint64_t, std::size_t> indices_;
};

}  // namespace beset::json
