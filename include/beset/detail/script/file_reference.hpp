// How a save names another file: by its path from the save's directory, so that the two can be moved together.
#pragma once

#include <beset/detail/json/document.hpp>

namespace beset::script {

/// The path of `file` relative to the directory of `save_path`. `json::resolve_reference` is the inverse.
inline std::string make_file_reference(const std::filesystem::path& file, const std::filesystem::path& save_path) {
    std::error_code error;
    const std::filesystem::path save_directory = json::resolve_path(save_path, error).parent_path();
    const std::filesystem::path resolved = json::resolve_path(file, error);
    return (error ? file : resolved.lexically_proximate(save_directory)).generic_string();
}

/// The result of `make_file_reference` as a JSON string, or as an array of bytes if it is not UTF-8.
inline json::Json write_file_reference(const std::filesystem::path& file, const std::filesystem::path& save_path) {
    std::string reference = make_file_reference(file, save_path);
    if (utf8::is_valid(reference)) return reference;
    json::Json bytes;
    for (const char byte : reference) bytes.push_back(int{static_cast<unsigned char>(byte)});
    return bytes;
}

inline std::string read_file_reference(json::Value saved) {
    if (!saved.is(json::Type::array)) return std::string{saved.string()};
    std::string reference;
    for (const json::Value byte : saved.elements()) reference += static_cast<char>(byte.integer(1, 255));
    return reference;
}

}  // namespace beset::script
