#include <beset/base/name.hpp>
#include <beset/detail/util/suggest.hpp>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

TEST_CASE("Name comparison ignores case, and treats space, hyphen and underscore as equal") {
    for (const char* spelling : {"Off-Balance", "off balance", "OFF_BALANCE", "  off  -  balance\t"})
        CHECK(same_name(spelling, "off-balance"));
    CHECK(same_name("ÉPUISÉ", "épuisé"));
    CHECK_FALSE(same_name("offbalance", "off-balance"));
    CHECK_FALSE(same_name("epuise", "épuisé"));
}

TEST_CASE("The nearest name is suggested only within a small edit distance") {
    const auto suggest_name = [](std::string_view query) {
        NameSuggester suggester{query};
        for (const char* candidate : {"restrained", "prone", "poisoned"}) suggester.add_candidate(candidate);
        return std::string{suggester.get_suggestion()};
    };
    CHECK(suggest_name("restraned") == "restrained");
    CHECK(suggest_name("Porne") == "prone");
    CHECK(suggest_name("pois") == "poisoned");
    CHECK(suggest_name("flying").empty());
    CHECK(suggest_name(std::string(100'000, 'p')).empty());
}

}  // namespace BESET_TEST_FILE
