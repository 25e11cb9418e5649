// No script crashes or hangs the interpreter, and a line that is an error changes nothing.
#include <beset/script/print.hpp>
#include <beset/script/runner.hpp>
#include <beset/script/session.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "language.hpp"
#include "scratch.hpp"

namespace {

/// With no separator in it, a line can name no file outside the scratch directory. A long simulation is slow by
/// request.
bool may_run(const std::string& text, const beset::script::ParsedLine& line) {
    if (text.find_first_of("/\\") != std::string::npos) return false;
    if (!beset::same_name(line.command, "simulate")) return true;
    return line.arguments.empty() || line.arguments[0].size() < 3;
}

}  // namespace

FUZZ_ENTRY int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace beset::script;
    enter_empty_scratch_directory();
    Session session{beset::cli::language()};
    const auto get_state_hash = [&] { return session.fight() != nullptr ? session.fight()->game->hash() : 0; };
    std::istringstream in{std::string{view_input(data, size)}};
    for (std::string text; std::getline(in, text);) {
        const ParsedLine line = parse_line(text);
        if (!may_run(text, line)) continue;
        const std::uint64_t previous_hash = get_state_hash();
        const Reply reply = session.execute(line);
        require_property(!reply.error || get_state_hash() == previous_hash, "an error changes nothing");
        (void)check_expectations(line, reply, session);
        (void)text_of(reply);
        (void)narrate_reply(reply, session);
        require_property(nlohmann::json::accept(beset::json::dump_compact(make_reply_json(reply, session))),
                         "a reply is valid JSON");
    }
    return 0;
}
