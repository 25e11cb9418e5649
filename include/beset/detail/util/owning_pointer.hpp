// A minimal `std::unique_ptr`, because <memory> takes half as long to compile as all the other standard headers in use.
#pragma once

#include <beset/detail/util/compiler.hpp>
#include <utility>

namespace beset::detail {

/// Owns one `T` on the heap, or is null. Allocation and deletion are out of line.
template <class T>
class OwningPointer {
public:
    OwningPointer() = default;
    OwningPointer(OwningPointer&& other) noexcept : pointer_{std::exchange(other.pointer_, nullptr)} {}
    OwningPointer& operator=(OwningPointer&& other) noexcept {
        reset(std::exchange(other.pointer_, nullptr));
        return *this;
    }
    ~OwningPointer() {
        if (pointer_ != nullptr) destroy(pointer_);
    }

    /// Replaces the value with `T(arguments...)`.
    template <class... Arguments>
    void emplace(Arguments&&... arguments) {
        reset(allocate(std::forward<Arguments>(arguments)...));
    }

    [[nodiscard]] T* get() const { return pointer_; }

private:
    void reset(T* pointer) {
        if (T* previous = std::exchange(pointer_, pointer)) destroy(previous);
    }
    template <class... Arguments>
    BESET_COLD static T* allocate(Arguments&&... arguments) {
        return new T(std::forward<Arguments>(arguments)...);
    }
    BESET_COLD static void destroy(T* pointer) { delete pointer; }

    T* pointer_ = nullptr;
};

/// Working memory, which a copy of its owner starts without.
template <class T>
struct ScratchPointer : OwningPointer<T> {
    ScratchPointer() = default;
    ScratchPointer(const ScratchPointer& /*other*/) : OwningPointer<T>{} {}
    ScratchPointer(ScratchPointer&& other) noexcept = default;
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
    ScratchPointer& operator=(const ScratchPointer& /*other*/) { return *this; }
    ScratchPointer& operator=(ScratchPointer&& other) noexcept = default;
    ~ScratchPointer() = default;
};

}  // namespace beset::detail
