#pragma once

#include <string>

#include "bytes/span.hpp"

namespace underlay {

/// Says what a file that is not Parquet looks like, from its first bytes, and what to do about it.
std::string describeForeign(Bytes head);

}  // namespace underlay
