#include "output_filter.hpp"

#include <beset/script/print.hpp>

namespace beset::cli {

OutputFilter::~OutputFilter() {
    forward(utf8::escape_controls(incomplete_));
    stream_.rdbuf(target_);
}

std::streamsize OutputFilter::xsputn(const char* text, std::streamsize size) {
    std::string_view rest = incomplete_.append(text, static_cast<std::size_t>(size));
    escaped_.clear();
    while (!rest.empty()) {
        std::size_t byte_count = 1;
        if (const char c = rest[0]; c == '\n' || (c >= ' ' && c <= '~'))
            escaped_ += c;
        else if (utf8::decode_first(rest).truncated)
            break;
        else
            byte_count = utf8::append_escaped(escaped_, rest);
        rest.remove_prefix(byte_count);
    }
    incomplete_.erase(0, incomplete_.size() - rest.size());
    return forward(escaped_) ? size : 0;
}

}  // namespace beset::cli
