#pragma once

#include "format/file.hpp"

namespace underlay {

/// What a person should know on opening a file that is unusual but readable.
std::vector<std::string> notesOn(const File& file);

struct KeyUse {
  std::string id;
  /// "the footer, price, tax"
  std::string usedFor;
  /// Why the key that was given for this id does not work.
  std::optional<std::string> failure;
};

/// The keys that an encrypted file asks for, in the order of their ids.
std::vector<KeyUse> keyUsesOf(const File& file);

}  // namespace underlay
