#include <beset/base/numbers.hpp>
#include <beset/base/result.hpp>
#include <beset/detail/util/small_list.hpp>
#include <vector>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

TEST_CASE("Division rounds down, also below zero, and by zero gives zero") {
    CHECK(floor_div(7, 2) == 3);
    CHECK(floor_div(-7, 2) == -4);
    CHECK(floor_div(7, -2) == -4);
    CHECK(floor_div(-8, -2) == 4);
    CHECK(floor_div(7, 0) == 0);
}

TEST_CASE("A result holds a value or an error, and copies either") {
    const Result<int> value_result{3};
    Result<int> error_result{out_of_range("hp", 0, 9, -1)};
    CHECK(*value_result == 3);
    CHECK(Result<int>{error_result}.error().message == "hp must be from 0 to 9, not -1");
    error_result = value_result;
    CHECK(*error_result == 3);
}

TEST_CASE("A SmallList keeps its items when it exceeds its inline capacity, and sorts stably") {
    SmallList<int, 2> list;
    for (const int item : {31, 12, 30, 11, 20}) list.push_back(item);
    SmallList<int, 2> sorted = list;
    sorted.sort_from(0, [](int item) { return item / 10; });
    CHECK(std::vector(list.begin(), list.end()) == std::vector{31, 12, 30, 11, 20});
    CHECK(std::vector(sorted.begin(), sorted.end()) == std::vector{12, 11, 20, 31, 30});
}

TEST_CASE("A Result<bool> is not convertible to bool") {
    STATIC_REQUIRE(!std::is_constructible_v<bool, beset::Result<bool>>);
    STATIC_REQUIRE(!std::is_constructible_v<bool, const beset::Result<bool>&>);
    STATIC_REQUIRE(std::is_constructible_v<bool, beset::Result<>>);

    const beset::Result<bool> bool_result{false};
    CHECK(bool_result.ok());
    CHECK_FALSE(*bool_result);
    CHECK_FALSE(bool_result.value());
}

}  // namespace BESET_TEST_FILE
