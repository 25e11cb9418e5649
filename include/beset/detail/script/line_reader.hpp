// Splits a stream into script lines, in bounded memory.
#pragma once

#include <beset/detail/script/parsed_line.hpp>
#include <istream>

namespace beset::script {

/// Splits a stream into lines, in bounded memory.
class LineReader {
public:
    /// What ends a line.
    enum class Terminator : std::uint8_t {
        any,       ///< LF, CRLF or CR.
        line_feed  ///< LF or CRLF. Any other CR is part of the line.
    };

    /// Borrows the buffer of `in`.
    explicit LineReader(std::istream& in, Terminator terminator = Terminator::any)
        : in_{in.rdbuf()}, terminator_{terminator} {}

    /// False at the end of input. A line is truncated just past `max_line_size`, and the next call skips its rest.
    bool next(std::string& line) {
        line.clear();
        while (!is_terminator(last_character_)) last_character_ = in_->sbumpc();
        int c = in_->sbumpc();
        if (last_character_ == '\r' && c == '\n') c = in_->sbumpc();
        if (c == end_of_input) return false;
        for (; !is_terminator(c) && line.size() <= max_line_size; c = in_->sbumpc()) line += static_cast<char>(c);
        if (c == '\n' && line.ends_with('\r')) line.pop_back();
        last_character_ = c;
        return true;
    }

private:
    static constexpr int end_of_input = std::char_traits<char>::eof();

    [[nodiscard]] bool is_terminator(int c) const {
        return c == end_of_input || c == '\n' || (c == '\r' && terminator_ == Terminator::any);
    }

    std::streambuf* in_;
    Terminator terminator_;
    int last_character_ = '\n';
};

}  // namespace beset::script
