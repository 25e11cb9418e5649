// An open-addressed set of the numbers 0, 1, 2..., whose values are kept elsewhere.
#pragma once

#include <beset/detail/util/compiler.hpp>
#include <cstdint>
#include <utility>
#include <vector>

namespace beset::detail {

class Numbering {
public:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    /// The number of the value for which `is_equal(number)` holds, or `none`.
    template <class Equal>
    BESET_INLINE std::uint32_t find(std::uint64_t hash, Equal is_equal) {
        return find_slot(fold_hash(hash), is_equal).number;
    }

    /// As `find`, but a new value gets the next number, which is then `size() - 1`.
    template <class Equal>
    BESET_INLINE std::uint32_t number(std::uint64_t hash, Equal is_equal) {
        Slot& slot = find_slot(fold_hash(hash), is_equal);
        return slot.number != none ? slot.number : add(slot, fold_hash(hash));
    }

    [[nodiscard]] std::uint32_t size() const { return size_; }

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t number = none;
    };

    static std::uint32_t fold_hash(std::uint64_t hash) { return static_cast<std::uint32_t>(hash ^ hash >> 32); }

    template <class Equal>
    BESET_INLINE Slot& find_slot(std::uint32_t hash, Equal is_equal) {
        for (std::size_t index = hash;; ++index) {
            Slot& slot = slots_[index &= slots_.size() - 1];
            if (slot.number == none || (slot.hash == hash && is_equal(slot.number))) return slot;
        }
    }

    BESET_OUTLINE std::uint32_t add(Slot& slot, std::uint32_t hash) {
        slot = {hash, size_};
        if (++size_ > slots_.size() / 4) {
            for (const Slot& old_slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 4))) {
                if (old_slot.number != none) find_slot(old_slot.hash, [](std::uint32_t) { return false; }) = old_slot;
            }
        }
        return size_ - 1;
    }

    std::vector<Slot> slots_ = std::vector<Slot>(256);
    std::uint32_t size_ = 0;
};

}  // namespace beset::detail
