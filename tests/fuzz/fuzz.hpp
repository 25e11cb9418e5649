// Helpers for the libFuzzer targets.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

// The linter reads all the targets as one file, where they cannot share a C name.
#ifdef __clang_analyzer__
#define FUZZ_ENTRY
#else
#define FUZZ_ENTRY extern "C"
#endif

inline std::string_view view_input(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

inline void require_property(bool is_satisfied, std::string_view description) {
    if (is_satisfied) return;
    std::fprintf(stderr, "property violated: %.*s\n", static_cast<int>(description.size()), description.data());
    std::abort();
}
