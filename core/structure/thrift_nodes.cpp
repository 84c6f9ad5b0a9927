#include "structure/thrift_nodes.hpp"

#include <map>
#include <utility>

#include "bytes/limits.hpp"
#include "format/spec/footer.hpp"
#include "structure/module_nodes.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using thrift::Wire;

/// Real structs have at most 17 fields; garbage that happens to parse can have any number.
constexpr size_t kMaxFields = 1000;

NodePtr valueNode(const Node& parent, const std::string& segment, const ThriftValue& value, bool whole);

/// The footer's skim has already found where the row groups are, which saves a second pass over most of it.
const std::vector<RowGroup>* skimmedRowGroups(const ThriftValue& list) {
  const Footer& footer = list.file->footer();
  if (!list.type.isList || list.type.members != &spec::kRowGroup || footer.rowGroups.empty()) return nullptr;
  Cursor cursor = list.cursor();
  const bool same = thrift::readListHeader(cursor).size == footer.rowGroups.size() &&
                    cursor.position() == footer.rowGroups[0].span.start;
  return same ? &footer.rowGroups : nullptr;
}

/// Ends the value's span, which reaches to the end of the bytes until then.
std::optional<Fault> measure(ThriftValue& value) {
  try {
    if (const std::vector<RowGroup>* groups = skimmedRowGroups(value)) {
      value.span.end = groups->back().span.end;
    } else {
      Cursor cursor = value.cursor();
      thrift::skip(cursor, value.wire, !value.isField());
      value.span.end = cursor.position();
    }
    return std::nullopt;
  } catch (Fault& fault) {
    return std::move(fault);
  }
}

/// A damaged struct or list still opens, to show what comes before the damage.
NodePtr brokenNode(const Node& parent, const std::string& segment, const ThriftValue& value, const Fault& fault) {
  const bool opens = (value.wire == Wire::Struct || thrift::isList(value.wire)) && value.depth < limits::kNesting;
  return opens ? valueNode(parent, segment, value, false) : damagedIn(parent, value.span, fault);
}

NodePtr headerNode(const Node& parent, const ThriftValue& value, uint64_t end) {
  const bool isList = thrift::isList(value.wire);
  NodePtr node = childOf(parent, isList ? "list_header" : "field_header", {value.span.start, end},
                         isList ? "Names the field, then gives the list's size and the type of its elements."
                                : "Names the field, and says that a struct follows.");
  node->explain = [value](Work& /*work*/, Explanation& out) { explainBytes(value, out); };
  return node;
}

std::shared_ptr<Children> fieldsOf(const Node& parent, const ThriftValue& outer) {
  std::vector<NodePtr> nodes;
  if (outer.isField()) nodes.push_back(headerNode(parent, outer, outer.valueStart));
  std::map<std::string, int> seen;
  std::optional<Fault> fault;
  ThriftValue value = outer;
  ++value.depth;
  value.id = 0;
  value.structStart = outer.valueStart;
  value.inChunkMetadata |= outer.type.members == &spec::kColumnMetaData;
  for (uint64_t at = outer.valueStart; !fault; at = value.span.end) {
    Cursor cursor = outer.cached.cursor({at, outer.span.end});
    thrift::Field field;
    try {
      checkLimit("fields in one struct", nodes.size(), kMaxFields, cursor.restSpan());
      field = thrift::readField(cursor, value.id);
    } catch (Fault& stop) {
      nodes.push_back(damagedIn(parent, {at, outer.span.end}, *(fault = std::move(stop))));
      break;
    }
    if (field.wire == Wire::Stop) {
      nodes.push_back(
          childOf(parent, "stop", cursor.since(at), "A zero where a field header would be ends the struct."));
      break;
    }
    value.previousId = std::exchange(value.id, field.id);
    value.field = outer.type.members != nullptr ? outer.type.members->find(field) : nullptr;
    value.type = value.field != nullptr ? value.field->type : thrift::TypeSpec{};
    value.wire = field.wire;
    value.span = {at, outer.span.end};
    value.valueStart = cursor.position();
    std::string segment = value.field != nullptr ? std::string(value.field->name) : format("field_{}", field.id);
    if (const int repeat = ++seen[segment]; repeat > 1) segment += format("~{}", repeat);
    fault = measure(value);
    nodes.push_back(fault ? brokenNode(parent, segment, value, *fault) : valueNode(parent, segment, value, true));
  }
  const std::shared_ptr<const Fault> here = nodes.back()->fault;
  std::shared_ptr<Children> children = tiled(parent, std::move(nodes));
  if (here) children->fault = *here;
  return children;
}

/// The header, then the elements. It keeps where each element starts, and makes its node when asked.
class ListChildren final : public Children {
 public:
  ListChildren(Node parent, ThriftValue list) : parent_(std::move(parent)), list_(std::move(list)) {
    Cursor cursor = list_.cursor();
    try {
      const thrift::ListHeader header = thrift::readListHeader(cursor);
      element_ = header.element;
      const std::vector<RowGroup>* groups = skimmedRowGroups(list_);
      bounds_.push_back(relative(cursor.position()));
      for (uint32_t at = 0; at < header.size; ++at) {
        if (groups == nullptr) thrift::skip(cursor, element_, true);
        bounds_.push_back(relative(groups != nullptr ? (*groups)[at].span.end : cursor.position()));
      }
    } catch (Fault& stop) {
      broken_ = std::move(stop);
      bounds_.push_back(relative(list_.span.end));
    }
  }

  uint64_t count(Work& /*work*/) override { return bounds_.size(); }

  NodePtr make(Work& /*work*/, uint64_t index) override {
    if (index >= bounds_.size()) return nullptr;
    const Span span{list_.span.start + (index == 0 ? 0 : bounds_[index - 1]), list_.span.start + bounds_[index]};
    const bool isBroken = broken_ && index + 1 == bounds_.size();
    if (index == 0) return isBroken ? damagedIn(parent_, span, *broken_) : headerNode(parent_, list_, span.end);
    ThriftValue value = list_;
    ++value.depth;
    value.wire = element_;
    value.type.isList = false;
    if (element_ != Wire::Struct) value.type.members = nullptr;
    value.span = span;
    value.valueStart = span.start;
    value.ordinal = static_cast<uint32_t>(index - 1);
    if (value.type.members == &spec::kRowGroup) value.rowGroup = value.ordinal;
    if (value.type.members == &spec::kColumnChunk || value.type.members == &spec::kColumnOrder)
      value.column = value.ordinal;
    const std::string segment = std::to_string(value.ordinal);
    return isBroken ? brokenNode(parent_, segment, value, *broken_) : valueNode(parent_, segment, value, true);
  }

  std::optional<uint64_t> indexAt(Work& /*work*/, uint64_t offset) override {
    return std::ranges::upper_bound(bounds_, relative(offset)) - bounds_.begin();
  }

  std::optional<uint64_t> indexToward(Work& /*work*/, std::string_view path) override {
    std::string_view rest = pathBelow(path, parent_.path).value_or("");
    if (rest == "list_header") return 0;
    if (rest == "damaged") return bounds_.size() - 1;
    const std::optional<uint64_t> ordinal = takeOrdinal(rest);
    return ordinal ? std::optional(*ordinal + 1) : std::nullopt;
  }

 private:
  uint32_t relative(uint64_t offset) const { return static_cast<uint32_t>(offset - list_.span.start); }

  Node parent_;
  ThriftValue list_;
  Wire element_ = Wire::Stop;
  /// The end of each child, from the list's start.
  std::vector<uint32_t> bounds_;
  std::optional<Fault> broken_;
};

std::shared_ptr<Children> encryptedMetadata(const Node& parent, const ThriftValue& value) {
  const Chunk chunk = value.file->chunk({*value.rowGroup, *value.column});
  Cursor cursor = value.cursor();
  cursor.varint();
  NodePtr header = childOf(parent, "field_header", cursor.since(value.span.start),
                           "Names the field, and gives the length of its bytes.");
  header->explain = [value](Work& /*work*/, Explanation& out) { explainBytes(value, out); };
  NodePtr plaintext = childOf(parent, "meta_data", cursor.restSpan(), spec::kColumnMetaData.meaning);
  const CachedBytes stored = value.cached.slice(cursor.restSpan());
  return tiled(parent,
               {header, structModule(
                            *value.file, *plaintext, spec::kColumnMetaData, [stored](Work& /*work*/) { return stored; },
                            [chunk](Work& /*work*/) {
                              if (!chunk.decryptedMetadata.owner)
                                throw chunk.fault ? *chunk.fault : Fault{"missing-key", "no key is named for it"};
                              return chunk.decryptedMetadata;
                            })});
}

NodePtr valueNode(const Node& parent, const std::string& segment, const ThriftValue& value, bool whole) {
  NodePtr node = childOf(parent, segment, value.span);
  node->kind = value.isField() ? "field" : "element";
  node->label = value.isField() && value.field == nullptr ? format("unknown field {}", value.id) : segment;
  const bool describesChunk = value.rowGroup && value.column && *value.rowGroup < value.file->rowGroups().size();
  if (describesChunk) node->chunk = ChunkId{*value.rowGroup, *value.column};
  if (whole) summarise(value, *node);
  if (!whole) node->summary = "damaged inside";
  node->explain = [value, whole](Work& work, Explanation& out) {
    if (whole) explainBytes(value, out);
    explainMeaning(work, value, out);
  };
  const bool isModule = describesChunk && value.field != nullptr && value.field->name == "encrypted_column_metadata";
  if (value.wire == Wire::Struct || thrift::isList(value.wire) || isModule) {
    node->open = [self = outlineOf(*node), value](Work& /*work*/) -> std::shared_ptr<Children> {
      if (value.wire == Wire::Binary) return encryptedMetadata(self, value);
      return value.wire == Wire::Struct ? fieldsOf(self, value) : std::make_shared<ListChildren>(self, value);
    };
  }
  return node;
}

}  // namespace

std::shared_ptr<Children> structChildren(const File& file, const Node& node, const thrift::StructSpec& spec,
                                         const CachedBytes& cached) {
  ThriftValue value{.file = &file,
                    .cached = cached,
                    .type = thrift::structOf(spec),
                    .span = cached.span(),
                    .valueStart = cached.start};
  if (node.chunk) {
    value.rowGroup = node.chunk->rowGroup;
    value.column = node.chunk->column;
  }
  return fieldsOf(node, value);
}

}  // namespace underlay
