// The notices that CC-BY-4.0 requires for the System Reference Documents; see NOTICE.md. All d20 rulesets share
// definitions that come from 5.1 and 5.2; the pack `abilities` follows 5.2.1.
#pragma once

#include <beset/rules/definition.hpp>

namespace beset::d20::definitions {

// clang-format off
inline constexpr Entry srd51_attribution = dsl::attribution(R"(This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License available at https://creativecommons.org/licenses/by/4.0/legalcode.)");
inline constexpr Entry srd52_attribution = dsl::attribution(R"(This work includes material from the System Reference Document 5.2 ("SRD 5.2") by Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the Creative Commons Attribution 4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.)");
inline constexpr Entry srd521_attribution = dsl::attribution(R"(This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons Attribution 4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.)");
// clang-format on

}  // namespace beset::d20::definitions
