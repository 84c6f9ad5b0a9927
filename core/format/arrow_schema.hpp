#pragma once

#include "format/footer.hpp"

// The schema that Arrow's writers keep in a footer: an IPC message, which is a FlatBuffer, in base64.
namespace underlay {

inline constexpr std::string_view kArrowSchemaKey = "ARROW:schema";

/// Empty unless `base64` is valid.
std::string decodeArrowSchema(std::string_view base64);
std::string encodeArrowSchema(std::string_view message);

/// Whether that schema makes a column outside any list a dictionary, as it does a pandas categorical.
bool isArrowDictionary(const Footer& footer, const SchemaNode& column);

}  // namespace underlay
