#pragma once

#include <cstdint>
#include <string_view>

// Numbers as people type them. What could be read two ways is refused, as the misuse "bad-size".
namespace underlay {

/// "8192", "8,192", "0x2000", "8KiB", "1.5 MB"; in any case.
uint64_t parseByteCount(std::string_view typed);
/// A byte count, or "end-8". The result is not checked against the size.
uint64_t parseOffset(std::string_view typed, uint64_t fileSize);

}  // namespace underlay
