// A list of trivially copyable values that allocates only when it exceeds its inline capacity.
#pragma once

#include <beset/detail/util/compiler.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace beset {

/// A vector of trivially copyable values, which allocates only past `InlineCapacity` of them.
template <class T, std::uint32_t InlineCapacity = 0>
class SmallList {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    // User-provided, so that `SmallList{}` does not zero the inline storage.
    BESET_INLINE SmallList() : data_{reinterpret_cast<T*>(storage_)} {}
    //! A copy has its own items. A move takes over an allocation, and copies inline items.
    SmallList(const SmallList& other) : SmallList{} { *this = other; }
    SmallList(SmallList&& other) noexcept : SmallList{} { *this = std::move(other); }
    BESET_INLINE ~SmallList() { deallocate(); }

    //! As the constructors.
    SmallList& operator=(const SmallList& other) {
        if (this == &other) return *this;
        resize(other.size_);
        std::memcpy(data_, other.data_, sizeof(T) * size_);
        return *this;
    }

    SmallList& operator=(SmallList&& other) noexcept {
        if (other.capacity_ == InlineCapacity || this == &other) return *this = other;
        deallocate();
        data_ = std::exchange(other.data_, reinterpret_cast<T*>(other.storage_));
        size_ = std::exchange(other.size_, 0);
        capacity_ = std::exchange(other.capacity_, InlineCapacity);
        return *this;
    }

    /// May move the items, so `item` must not be one of them.
    BESET_INLINE T& push_back(const T& item) { return *::new (append_storage()) T(item); }
    /// Constructs the item in place from its first members, which avoids a store-forwarding stall.
    template <class... Members>
    BESET_INLINE T& emplace(const Members&... members) {
        return *::new (append_storage()) T{members...};
    }

    /// New items are uninitialised.
    void resize(std::size_t size) {
        if (size > capacity_) grow(size);
        size_ = static_cast<std::uint32_t>(size);
    }
    /// Keeps the capacity.
    void clear() { size_ = 0; }

    //! As in `std::vector`.
    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    T& operator[](std::size_t index) { return data_[index]; }
    const T& operator[](std::size_t index) const { return data_[index]; }
    T* data() { return data_; }
    T* begin() { return data_; }
    T* end() { return data_ + size_; }
    [[nodiscard]] const T* begin() const { return data_; }
    [[nodiscard]] const T* end() const { return data_ + size_; }

    /// Whether an item equals `value`, by a linear search.
    [[nodiscard]] bool contains(const T& value) const {
        for (const T& item : *this) {
            if (item == value) return true;
        }
        return false;
    }

    /// A stable insertion sort of the items from `first` on, by `get_key(item)`: the lists are short and nearly sorted.
    template <class GetKey>
    void sort_from(std::uint32_t first, GetKey get_key) {
        for (std::uint32_t i = first + 1; i < size_; ++i) {
            for (std::uint32_t j = i; j > first && get_key(data_[j]) < get_key(data_[j - 1]); --j)
                std::swap(data_[j], data_[j - 1]);
        }
    }

private:
    BESET_INLINE void* append_storage() {
        if (size_ == capacity_) grow(size_ + 1);
        return data_ + size_++;
    }

    BESET_INLINE void deallocate() {
        if (capacity_ != InlineCapacity) [[unlikely]]
            ::operator delete(data_);
    }

    BESET_COLD void grow(std::size_t min_capacity) {
        const std::size_t capacity =
            min_capacity > std::size_t{2} * capacity_ ? min_capacity : std::size_t{2} * capacity_;
        void* larger = ::operator new(sizeof(T) * capacity);
        std::memcpy(larger, data_, sizeof(T) * size_);
        deallocate();
        data_ = static_cast<T*>(larger);
        capacity_ = static_cast<std::uint32_t>(capacity);
    }

    T* data_;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = InlineCapacity;
    alignas(T) unsigned char storage_[InlineCapacity != 0 ? sizeof(T) * InlineCapacity : 1];
};

}  // namespace beset
