#include "play/line_history.hpp"

#include "temporary_directory.hpp"
#include "test.hpp"

namespace BESET_TEST_FILE {

TEST_CASE("Appending to the history file keeps the lines of other sessions") {
    const TemporaryDirectory directory;
    const std::string path = (directory / "history").string();
    const auto enter_lines = [&](const std::string& session_name) {
        for (int index = 0; index < 10; ++index)
            beset::cli::LineHistory::append_to_file(path, session_name + std::to_string(index));
    };
    enter_lines("first");
    enter_lines("second");
    CHECK_THAT(read_contents(path), contains("first0\n") && contains("first9\nsecond0\n") && contains("second9\n"));
}

}  // namespace BESET_TEST_FILE
