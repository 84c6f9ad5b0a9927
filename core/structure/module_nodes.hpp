#pragma once

#include "format/file.hpp"
#include "structure/node.hpp"
#include "thrift/spec.hpp"

// An encrypted module stands where its plaintext would, at that path with "~encrypted" added. The plaintext hangs below
// its ciphertext, under its own path and in an address space of its own.
namespace underlay {

using LoadBytes = std::function<CachedBytes(Work&)>;

struct ModuleContents {
  /// At least the module's first four bytes.
  LoadBytes stored;
  /// Throws the Fault that says why there is no plaintext. Unset when nothing is known of the module.
  LoadBytes decrypt = {};
  /// Opens the plaintext's node, which has its span and space by then.
  std::function<std::shared_ptr<Children>(Work&, const Node&, const CachedBytes&)> open = {};
  bool hasTag = true;
};

/// `plain` describes what is encrypted, and its span is the module's.
NodePtr moduleNode(const Node& plain, ModuleContents contents);
NodePtr structModule(const File& file, const Node& plain, const thrift::StructSpec& spec, LoadBytes stored,
                     LoadBytes decrypt);
/// Fetches the length at the start of a module.
LoadBytes moduleStart(const File& file, Span module);

}  // namespace underlay
