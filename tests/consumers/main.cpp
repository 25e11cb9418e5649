// The program, with second.cpp, that instantiates the engine in a consumer's build.
#include <beset/play/encounter.hpp>
#include <beset/rulesets/srd52.hpp>

#ifdef WITH_TEXT
#include <beset/text/format.hpp>
#endif

const beset::Rules* get_rules_from_second_file();

int main() {
    beset::Encounter fight{beset::srd52::rules};
    const auto ana = *fight.add();
    if (!fight.apply(ana, "poisoned")) return 1;
    const auto explanation = fight.explain(beset::d20::attack(ana));
#ifdef WITH_TEXT
    if (fmt::format("{}", explanation).find("poisoned") == std::string::npos) return 1;
#endif
    return explanation->answer.mode() == beset::Mode::disadvantage && get_rules_from_second_file() == explanation->rules
               ? 0
               : 1;
}
