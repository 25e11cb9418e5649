// The compile time of a user's file, against that of a file with three standard headers.
#include "process.hpp"
#include "row.hpp"

namespace beset::bench {
namespace {

constexpr const char* command_source = R"(
    int main() {
        beset::Encounter fight{beset::modular5e::rules, beset::Rng{7}};
        const auto ana = *fight.add({.hp = 30}), orc = *fight.add({.hp = 15});
        fight.apply(ana, beset::modular5e::restrained).value();
        return static_cast<int>(fight.ask(beset::d20::attack(ana, orc))->mode());
    })";

constexpr const char* query_source = R"(
    using Fight = beset::Encounter<beset::d20::System>;
    Fight make_fight() { return Fight{beset::modular5e::rules}; }
    beset::Mode get_mode(const Fight& fight, beset::CreatureId ana, beset::CreatureId orc) {
        return fight.ask(beset::d20::attack(ana, orc))->mode();
    })";

Measurement measure_compilation(const std::string& name, const std::string& source) {
    const auto body = [source](benchmark::State& state) {
        const std::string include_option = "-I" BESET_SOURCE_DIR "/include";
        return report_time(state, time_process({BESET_COMPILER, "-std=c++20", "-O2", include_option, "-x", "c++", "-c",
                                                "-o", "/dev/null", "-"},
                                               source));
    };
    return {name, body, Timer::manual};
}

Row make_compile_row(const std::string& name, const std::string& source, const std::string& definitions = {},
                     Target target = {}) {
    const std::string includes = "#include <beset/play/encounter.hpp>\n#include <beset/rulesets/modular5e.hpp>\n";
    const std::string baseline = "#include <vector>\n#include <string>\n#include <algorithm>\nint main() {}\n";
    return {name,
            measure_compilation("beset", definitions + includes + source),
            {measure_compilation("std", baseline)},
            target};
}

const RowRegistration compile_rows{
    make_compile_row("compile/queries", query_source),
    make_compile_row("compile/commands", command_source),
    // The macro is all that a file sees of the target beset::compiled, whose library is built once.
    make_compile_row("compile/commands with beset::compiled", command_source, "#define BESET_COMPILED\n", max_ratio(6)),
};

}  // namespace
}  // namespace beset::bench
