#include "structure/located_modules.hpp"

#include "format/page_header.hpp"
#include "format/spec/pages.hpp"
#include "structure/module_nodes.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr size_t kMaxLocated = 2000;
constexpr uint64_t kReadAhead = 256 << 10;
constexpr uint64_t kLongestHeader = 1024;

CachedBytes bytesAt(Work& work, const File& file, const Node& parent, uint64_t at, uint64_t count) {
  const Span requested = Span{at, at + count}.clippedTo(parent.span);
  if (std::optional<CachedBytes> cached = work.find(file.source(), requested)) return *std::move(cached);
  work.ask(file.source(), {requested, Phase::Data, "the length of an encrypted module"},
           std::min(at + kReadAhead, parent.span.end));
}

struct Plaintext {
  const char* kind;
  ColourCategory category;
  uint64_t end;
};

/// A module's length can begin as these structs do, so each must also have the fields that it needs.
std::optional<Plaintext> indexOrFilterAt(Cursor cursor) {
  int64_t bitsetBytes = 0;
  bool isFilter = false;
  bool isIndex = false;
  try {
    thrift::readStruct(cursor, [&](thrift::Field field) {
      Cursor value = cursor;
      switch (field.key()) {
        case spec::kBloomFilterHeader["numBytes"]: bitsetBytes = value.zigzag(); break;
        case spec::kBloomFilterHeader["compression"]: isFilter = bitsetBytes > 0; break;
        case spec::kColumnIndex["boundary_order"]: isIndex = true; break;
        case spec::kOffsetIndex["page_locations"]:
          isIndex = thrift::readListHeader(value).element == thrift::Wire::Struct &&
                    thrift::readField(value, 0).key() == spec::kPageLocation["offset"];
          break;
        default: break;
      }
      return false;
    });
  } catch (const Fault&) {
    return std::nullopt;
  }
  if (isFilter)
    return Plaintext{"plaintext_filter", ColourCategory::Bloom, cursor.position() + static_cast<uint32_t>(bitsetBytes)};
  return isIndex ? std::optional(Plaintext{"plaintext_index", ColourCategory::Index, cursor.position()}) : std::nullopt;
}

std::optional<Plaintext> plaintextAt(Work& work, const File& file, const Node& parent, const CachedBytes& start) {
  if (Cursor cursor = start.cursor(); mayBeginPageHeader(start.bytes)) {
    const uint32_t size = readPageHeader(cursor).storedSize;
    return Plaintext{"plaintext_page", ColourCategory::Data, cursor.position() + size};
  }
  // Field 1, as a list or an i32.
  if (start.bytes[0] != 0x19 && start.bytes[0] != 0x15) return std::nullopt;
  return indexOrFilterAt(bytesAt(work, file, parent, start.start, kReadAhead).cursor());
}

NodePtr nodeAt(Work& work, const File& file, const Node& parent, uint64_t at, const std::vector<NodePtr>& earlier) {
  const CachedBytes start = bytesAt(work, file, parent, at, kLongestHeader);
  if (const std::optional<Plaintext> plain = plaintextAt(work, file, parent, start)) {
    NodePtr node = childOf(parent, format("{}/{}", plain->kind, earlier.size()), {at, plain->end},
                           "It belongs to a column that is not encrypted. Without the footer, that column is unknown.");
    node->category = plain->category;
    return node;
  }
  const Span whole = readModuleLayout(start.cursor(), parent.span.end, false).whole();
  // Under GCM-CTR a page's body has no tag, and it is the second of each pair.
  const bool followsHeader = !earlier.empty() && earlier.back()->summary == "AES-GCM";
  const bool hasTag = !(file.encryption()->pagesUseCtr() && followsHeader);
  return moduleNode(*childOf(parent, format("module/{}", earlier.size()), whole),
                    {.stored = moduleStart(file, whole), .hasTag = hasTag});
}

}  // namespace

std::shared_ptr<Children> locateModules(Work& work, const File& file, const Node& parent) {
  std::vector<NodePtr> nodes;
  uint64_t at = parent.span.start;
  for (; at < parent.span.end && nodes.size() < kMaxLocated; at = nodes.back()->span.end) {
    try {
      nodes.push_back(nodeAt(work, file, parent, at, nodes));
    } catch (const Fault&) {
      break;
    }
  }
  if (at < parent.span.end) {
    Node& rest = *nodes.emplace_back(unclaimedIn(parent, {at, parent.span.end}));
    rest.label = "not located";
    rest.category = ColourCategory::Encrypted;
    rest.meaning = "The search for modules stopped here. With the key, the footer tells what these bytes hold.";
  }
  return tiled(parent, std::move(nodes));
}

}  // namespace underlay
