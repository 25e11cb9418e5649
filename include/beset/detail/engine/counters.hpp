// The numbers that a creature has for a ruleset's own words: declared stats, declared budgets and spent uses.
#pragma once

#include <algorithm>
#include <beset/base/hash.hpp>
#include <beset/rules/tables.hpp>
#include <optional>

namespace beset {

/// How many declared stats, budget sizes, partly spent budgets and partly spent uses one creature can have in all.
inline constexpr unsigned max_counters = 48;

enum class CounterKind : std::uint8_t { stat, budget_size, budget_spent, uses_spent };

struct CounterKey {
    std::uint16_t bits = 0;

    static constexpr CounterKey for_stat(Stat stat) { return make(CounterKind::stat, index_of(stat)); }
    /// `level` is zero for a budget that has no levels.
    static constexpr CounterKey for_size(Permit budget, int level) {
        return make(CounterKind::budget_size, index_of(budget) * 16 + static_cast<unsigned>(level));
    }
    static constexpr CounterKey for_spending(Permit budget, int level) {
        return make(CounterKind::budget_spent, index_of(budget) * 16 + static_cast<unsigned>(level));
    }
    /// `entry` is a condition or a standing rule.
    static constexpr CounterKey for_uses(ConditionId entry) { return make(CounterKind::uses_spent, entry); }

    [[nodiscard]] constexpr CounterKind get_kind() const { return static_cast<CounterKind>(bits >> 12); }
    [[nodiscard]] constexpr Stat get_stat() const { return static_cast<Stat>(bits & 0xfff); }
    [[nodiscard]] constexpr Permit get_budget() const { return static_cast<Permit>((bits & 0xfff) / 16); }
    [[nodiscard]] constexpr int get_level() const { return bits % 16; }
    [[nodiscard]] constexpr ConditionId get_entry() const { return bits & 0xfff; }
    friend constexpr bool operator==(CounterKey, CounterKey) = default;

private:
    static constexpr CounterKey make(CounterKind kind, unsigned index) {
        return {static_cast<std::uint16_t>(index_of(kind) << 12 | index)};
    }
};

/// A map from `CounterKey` to `int`, in ascending order of key. A stat with its default, and a spending of zero, are
/// absent.
class Counters {
public:
    [[nodiscard]] constexpr unsigned size() const { return size_; }
    [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
    [[nodiscard]] constexpr CounterKey get_key(unsigned index) const { return keys_[index]; }
    [[nodiscard]] constexpr int get_value(unsigned index) const { return values_[index]; }

    [[nodiscard]] constexpr std::optional<int> find(CounterKey key) const {
        const unsigned index = find_index(key);
        return index < size_ && keys_[index] == key ? std::optional{values_[index]} : std::nullopt;
    }

    /// False, with no change, past `max_counters`.
    [[nodiscard]] constexpr bool set(CounterKey key, int value) {
        const unsigned index = find_index(key);
        if (index == size_ || keys_[index] != key) {
            if (size_ == max_counters) return false;
            std::copy_backward(keys_ + index, keys_ + size_, keys_ + size_ + 1);
            std::copy_backward(values_ + index, values_ + size_, values_ + size_ + 1);
            ++size_;
        }
        keys_[index] = key;
        values_[index] = value;
        return true;
    }

    /// Erases each counter for which `should_erase(key)` is true.
    template <class Predicate>
    constexpr void erase_if(Predicate should_erase) {
        const unsigned previous_size = std::exchange(size_, std::uint16_t{0});
        for (unsigned index = 0; index < previous_size; ++index) {
            const CounterKey key = std::exchange(keys_[index], {});
            const int value = std::exchange(values_[index], 0);
            if (should_erase(key)) continue;
            keys_[size_] = key;
            values_[size_++] = value;
        }
    }

    constexpr void erase(CounterKey key) {
        erase_if([key](CounterKey candidate) { return candidate == key; });
    }

    friend constexpr bool operator==(const Counters& a, const Counters& b) {
        return a.size_ == b.size_ && (a.empty() || (std::equal(a.keys_, a.keys_ + a.size_, b.keys_) &&
                                                    std::equal(a.values_, a.values_ + a.size_, b.values_)));
    }

    void hash_into(Hasher& hasher) const {
        for (unsigned index = 0; index < size_; ++index)
            hasher.add(std::uint64_t{keys_[index].bits} << 32 | static_cast<std::uint32_t>(values_[index]));
    }

private:
    [[nodiscard]] constexpr unsigned find_index(CounterKey key) const {
        unsigned index = 0;
        while (index < size_ && keys_[index].bits < key.bits) ++index;
        return index;
    }

    std::uint16_t size_ = 0;
    CounterKey keys_[max_counters] = {};
    int values_[max_counters] = {};
};

}  // namespace beset
