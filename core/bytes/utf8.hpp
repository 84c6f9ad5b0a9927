#pragma once

#include <string>

#include "bytes/span.hpp"

namespace underlay {

/// The length of the longest prefix that is well-formed UTF-8.
size_t validUtf8Prefix(Bytes bytes);
/// The bytes as text, with U+FFFD for each ill-formed sequence.
std::string utf8(Bytes bytes);
/// Cuts well-formed UTF-8 to at most `bytes` at a character's edge, and marks the cut.
std::string shortened(std::string value, size_t bytes);

}  // namespace underlay
