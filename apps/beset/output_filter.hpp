// Keeps control characters in files, paths and names from reaching the terminal.
#pragma once

#include <ostream>
#include <string>
#include <string_view>

namespace beset::cli {

/// While it exists, all that is written to `stream` is escaped as by `utf8::escape_controls`, except line feeds.
class OutputFilter : public std::streambuf {
public:
    explicit OutputFilter(std::ostream& stream) : stream_{stream}, target_{stream.rdbuf(this)} {}
    OutputFilter(const OutputFilter&) = delete;
    OutputFilter& operator=(const OutputFilter&) = delete;
    OutputFilter(OutputFilter&&) = delete;
    OutputFilter& operator=(OutputFilter&&) = delete;

    ~OutputFilter() override;

    /// Writes the program's own escape sequence to `stream`, bypassing its filter if it has one.
    static void write_unfiltered(std::ostream& stream, std::string_view sequence) {
        auto* filter = dynamic_cast<OutputFilter*>(stream.rdbuf());
        if (filter == nullptr)
            stream << sequence;
        else if (!filter->forward(sequence))
            stream.setstate(std::ios::badbit);
    }

protected:
    std::streamsize xsputn(const char* text, std::streamsize size) override;

    int_type overflow(int_type character) override {
        if (character == traits_type::eof()) return traits_type::not_eof(character);
        const char byte = traits_type::to_char_type(character);
        return xsputn(&byte, 1) == 1 ? character : traits_type::eof();
    }

    int sync() override { return target_->pubsync(); }

private:
    bool forward(std::string_view text) {
        const auto size = static_cast<std::streamsize>(text.size());
        return target_->sputn(text.data(), size) == size;
    }

    std::ostream& stream_;
    std::streambuf* target_;
    std::string incomplete_;  ///< The start of a character whose other bytes have not been written yet.
    std::string escaped_;
};

}  // namespace beset::cli
