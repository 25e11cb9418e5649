// Hashing of flat state, for transposition tables and for merging equal states.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace beset {

/// An incremental hash that depends on the order of its input. It is not cryptographic.
class Hasher {
public:
    /// Mixes 64 bits into the hash.
    void add(std::uint64_t word) {
        state_ = (state_ ^ word) * 0x9e3779b97f4a7c15;
        state_ ^= state_ >> 29;
    }

    /// Any value without padding.
    template <class T>
    requires std::has_unique_object_representations_v<T>
    void add_bytes(const T& value) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(&value);
        for (std::size_t offset = 0; offset < sizeof(T); offset += 8) {
            std::uint64_t word = 0;
            std::memcpy(&word, bytes + offset, sizeof(T) - offset < 8 ? sizeof(T) - offset : 8);
            add(word);
        }
    }

    /// The hash of all that was added so far.
    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0x243f6a8885a308d3;
};

/// A hash functor for anything with a `hash()`: `std::unordered_map<Position<System>, double, beset::Hash>`.
struct Hash {
    /// `value.hash()`, truncated to `std::size_t`.
    template <class T>
    std::size_t operator()(const T& value) const {
        return static_cast<std::size_t>(value.hash());
    }
};

}  // namespace beset
