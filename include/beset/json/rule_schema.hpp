// The JSON Schema of rule files, for editors. It knows the usual spelling of each key and word; the loader takes any.
#pragma once

#include <beset/detail/json/schema_writer.hpp>

namespace beset::json {

/// A draft 7 schema for rule files of any of `systems`.
inline std::string rule_schema(std::span<const Vocabulary* const> systems) {
    return detail::SchemaWriter{systems}.schema().text();
}

}  // namespace beset::json
