#pragma once

#include "structure/explained_page.hpp"

namespace underlay {

/// Recorded parts at one depth, followed each by its members, and what is needed to explain them.
struct PartList {
  /// Keeps `parts`, `cached` and `fault` alive.
  std::shared_ptr<const void> owner;
  std::shared_ptr<const ExplainedPage> page;
  std::span<const Part> parts;
  /// The space that they lie in.
  CachedBytes cached;
  /// What stopped the decoder after the last of them.
  const Fault* fault = nullptr;
  Section section = Section::None;
  /// For literals and copies: the space that they produce.
  std::string outputSpace = {};
  /// For the insides of one value: which.
  std::optional<uint32_t> item = {};
};

/// The parts as nodes, with the bytes between them.
std::shared_ptr<Children> partChildren(const Node& parent, PartList list);

/// The bytes that hold a part's items, as groups of eight packed items or as single values.
std::shared_ptr<Children> itemChildren(const Node& parent, const PartList& list, const Part& part);
/// Completes the node of an Item, or of one value of a Fixed part.
void describeValueNode(Node& node, const PartList& list, const Part& part, uint32_t item);
/// Completes the node of one stream of BYTE_STREAM_SPLIT.
void describeStreamNode(Node& node, const PartList& list, const Part& stream);
/// Sets the cells of some of a part's items, and links a dictionary index to the dictionary.
void explainItems(const PartList& list, const Part& part, Span items, Explanation& out);
/// ", row 812" or ", rows 812 to 819", if known.
std::string rowsSuffix(const PartList& list, uint32_t first, uint32_t count);

}  // namespace underlay
