// Where `beset play` reads its lines.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace beset::cli {

/// The words that the last word of a line could become.
struct Completions {
    std::size_t start = 0;                ///< Where that word begins.
    std::vector<std::string> candidates;  ///< As they would be typed, with any quotes.
};

class Console {
public:
    enum class ReadStatus : std::uint8_t { line, interrupt, end };

    Console() = default;
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    Console(Console&&) = delete;
    Console& operator=(Console&&) = delete;
    virtual ~Console() = default;

    virtual ReadStatus read(const std::string& prompt, std::string& line) = 0;
    /// In characters; zero if lines are not to be wrapped.
    [[nodiscard]] virtual std::size_t width() const { return 0; }

    /// Given the line up to the cursor.
    std::function<Completions(std::string_view)> complete;
};

/// Reads `in`, which must outlive it, and shows no prompt. If `requires_line_feed`, a lone CR ends no line.
std::unique_ptr<Console> stream_console(std::istream& in, bool requires_line_feed);

/// Reads the terminal, with editing, completion and a history that `history_file` keeps, unless that is empty.
std::unique_ptr<Console> terminal_console(const std::string& history_file);

bool input_is_terminal();
bool output_is_terminal();

}  // namespace beset::cli
