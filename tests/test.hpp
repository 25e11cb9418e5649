// Catch2 v2 and v3 under one set of names.
#pragma once

#ifdef BESET_CATCH2_V2
#include <catch2/catch.hpp>

template <class T>
using MatcherBase = Catch::MatcherBase<T>;

inline auto contains(const std::string& substring) { return Catch::Matchers::Contains(substring); }
#else
#include <catch2/catch_approx.hpp>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using Catch::Approx;
using Catch::Matchers::MatcherBase;

inline auto contains(const std::string& substring) { return Catch::Matchers::ContainsSubstring(substring); }
#endif

using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;
