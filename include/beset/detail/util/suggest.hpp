// "Did you mean …?" for a name that was not found.
#pragma once

#include <beset/base/result.hpp>
#include <string>
#include <string_view>

namespace beset {

/// Finds the candidate with the least edit distance to a name. Candidates must outlive it.
class NameSuggester {
public:
    explicit NameSuggester(std::string_view name) : name_{name} {}

    BESET_COLD void add_candidate(std::string_view candidate) {
        if (name_.size() > max_name_length || candidate.size() > max_name_length) return;
        const unsigned edit_count = compute_edit_distance(name_, candidate);
        const bool is_prefix = name_.size() >= 3 && candidate.substr(0, name_.size()) == name_;
        const unsigned score = is_prefix && edit_count > 2 ? 2 : edit_count;
        if (score >= best_score_ || score > 1 + name_.size() / 3) return;
        best_score_ = score;
        best_ = candidate;
    }

    /// Empty when no candidate is close.
    [[nodiscard]] std::string_view get_suggestion() const { return best_; }

    /// "unknown NOUN 'name'; did you mean 'other'?"
    [[nodiscard]] BESET_COLD Error make_unknown_error(std::string_view noun) const {
        std::size_t size = name_.size() < 2 * max_name_length ? name_.size() : 2 * max_name_length;
        while (size > 0 && size < name_.size() && (name_[size] & 0xc0) == 0x80) --size;  // Not inside a character.
        const std::string_view truncated_name = name_.substr(0, size);
        if (best_.empty()) return make_error(Errc::unknown_name, {"unknown ", noun, " '", truncated_name, "'"});
        return make_error(Errc::unknown_name,
                          {"unknown ", noun, " '", truncated_name, "'; did you mean '", best_, "'?"});
    }

private:
    static constexpr std::size_t max_name_length = 64;

    static char normalise_char(char c) {
        if (c == ' ' || c == '_') return '-';
        return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }

    /// Counts insertions, deletions, substitutions and transpositions of adjacent characters.
    static unsigned compute_edit_distance(std::string_view a, std::string_view b) {
        unsigned rows[3][max_name_length + 1]{};
        for (unsigned j = 0; j <= b.size(); ++j) rows[0][j] = j;
        for (unsigned i = 1; i <= a.size(); ++i) {
            unsigned* row = rows[i % 3];
            const unsigned* previous_row = rows[(i + 2) % 3];
            row[0] = i;
            for (unsigned j = 1; j <= b.size(); ++j) {
                unsigned cost = previous_row[j - 1] + (normalise_char(a[i - 1]) == normalise_char(b[j - 1]) ? 0 : 1);
                if (previous_row[j] + 1 < cost) cost = previous_row[j] + 1;
                if (row[j - 1] + 1 < cost) cost = row[j - 1] + 1;
                const bool is_transposed = i > 1 && j > 1 && normalise_char(a[i - 1]) == normalise_char(b[j - 2]) &&
                                           normalise_char(a[i - 2]) == normalise_char(b[j - 1]);
                if (is_transposed && rows[(i + 1) % 3][j - 2] + 1 < cost) cost = rows[(i + 1) % 3][j - 2] + 1;
                row[j] = cost;
            }
        }
        return rows[a.size() % 3][b.size()];
    }

    std::string_view name_;
    std::string_view best_;
    unsigned best_score_ = ~0U;
};

}  // namespace beset
