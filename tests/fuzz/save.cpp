// A save is rejected, or else its fight can be continued, saved and loaded again.
#include <beset/script/session.hpp>
#include <fstream>

#include "language.hpp"
#include "scratch.hpp"

FUZZ_ENTRY int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace beset::script;
    // With no loader, a save cannot name a rule file to read.
    static const Language language = [] {
        Language result = beset::cli::language();
        result.catalogue.loader = nullptr;
        return result;
    }();
    enter_empty_scratch_directory();
    std::ofstream{"in.json", std::ios::binary} << view_input(data, size);
    Session session{language};
    if (session.execute("load in.json").error) return 0;

    const std::uint64_t loaded_hash = session.fight()->game->hash();
    for (const char* line : {"save out.json", "load out.json"}) {
        const Reply reply = session.execute(line);
        require_property(!reply.error, reply.error ? reply.error->message : "");
    }
    require_property(session.fight()->game->hash() == loaded_hash, "a loaded fight round-trips");

    (void)session.execute("seed 1");
    const auto& roster = session.fight()->roster;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < roster.members().size() && i < 4; ++i)
        names.push_back('"' + std::string{roster.name(static_cast<beset::CreatureId>(i))} + '"');
    for (const std::string& creature_name : names) {
        for (const std::string& line :
             {"show " + creature_name, "do " + creature_name + " attack " + names[0] + " damage=2d6",
              std::string{"next"}, "rest " + creature_name + " short"})
            (void)session.execute(line);
    }
    for (const char* line : {"end", "start", "next", "undo", "undo"}) (void)session.execute(line);
    return 0;
}
