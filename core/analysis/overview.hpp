#pragma once

#include "format/file.hpp"

namespace underlay {

/// What a person should know on opening a file that is unusual but readable.
std::vector<std::string> notesOn(const File& file);

}  // namespace underlay
