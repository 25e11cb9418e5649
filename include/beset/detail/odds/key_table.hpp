// Assigns consecutive indices to distinct keys. Keys are compared whole.
#pragma once

#include <algorithm>
#include <beset/detail/util/numbering.hpp>
#include <functional>
#include <span>

namespace beset::detail {

using CacheKey = std::vector<std::uint32_t>;

template <class... Fields>
BESET_INLINE void append_fields(CacheKey& key, Fields... fields) {
    key.insert(key.end(), {static_cast<std::uint32_t>(fields)...});
}

class KeyTable {
public:
    /// Returns the index of `key`. A new key gets the number of keys before it.
    BESET_INLINE std::uint32_t intern(std::span<const std::uint32_t> key) {
        std::uint64_t hash = 0;
        for (const std::uint32_t word : key) hash = (hash + word + 1) * 0x9e3779b97f4a7c15;
        const auto is_match = [&](std::uint32_t i) { return std::ranges::equal(get_key(i), key, std::equal_to{}); };
        const std::uint32_t index = indices_.number(hash, is_match);
        if (index + 1 == offsets_.size()) {
            words_.insert(words_.end(), key.begin(), key.end());
            offsets_.push_back(words_.size());
        }
        return index;
    }

    [[nodiscard]] std::span<const std::uint32_t> get_key(std::uint32_t index) const {
        return {words_.data() + offsets_[index], offsets_[index + 1] - offsets_[index]};
    }
    [[nodiscard]] std::size_t size() const { return indices_.size(); }

private:
    Numbering indices_;
    std::vector<std::uint32_t> words_;
    std::vector<std::size_t> offsets_ = {0};
};

}  // namespace beset::detail
