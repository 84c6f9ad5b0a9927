#pragma once

#include "format/file.hpp"

namespace underlay {

/// Tells the host of a remote file about how much some rows of some columns take, so that it can ask first.
void announceCost(Work& work, const File& file, std::string what, const std::vector<uint32_t>& columns, Span rows);

}  // namespace underlay
