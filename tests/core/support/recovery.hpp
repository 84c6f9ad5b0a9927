#pragma once

#include "support/host.hpp"

namespace underlay::testing {

/// Follows the recipe that `recover` gave.
inline std::vector<uint8_t> recoveredFile(const Host& host, const Outcome& outcome) {
  std::vector<uint8_t> file;
  for (const Json& piece : outcome.result.at("pieces")) {
    const Bytes from = piece["from"] == "new" ? asBytes(outcome.bulk) : Bytes(host.bytes());
    const Bytes part = from.first(piece["end"].get<size_t>()).subspan(piece["start"].get<size_t>());
    file.insert(file.end(), part.begin(), part.end());
  }
  return file;
}

}  // namespace underlay::testing
