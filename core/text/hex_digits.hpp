#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace underlay {

/// Pairs of hex digits in either case; nothing for any other text.
std::optional<std::vector<uint8_t>> bytesOfHex(std::string_view digits);

}  // namespace underlay
