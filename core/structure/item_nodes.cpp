#include "structure/part_nodes.hpp"
#include "structure/readings.hpp"
#include "text/format.hpp"
#include "values/inner_format.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

/// Eight packed items always fill whole bytes.
constexpr uint32_t kItemsInGroup = 8;
/// A longer value has no `value` in the tree; `rows` and `locate` give it.
constexpr size_t kLongestValue = 4096;

std::shared_ptr<Children> insideChildren(const Node& parent, PartList list, const Part& part, InnerFormat inner) {
  struct Recorded {
    std::shared_ptr<const void> page;
    Recorder recorder;
    std::optional<Fault> fault;
  };
  const auto recorded = std::make_shared<Recorded>(list.owner);
  const Span bytes{part.span.start + part.lead, part.span.end};
  Recorder& recorder = recorded->recorder;
  recorder.maxParts = limits::kExplainedPartsOfValue;
  if (part.lead > 0) {
    recorder.note({.name = "value_length",
                   .shape = Shape::Number,
                   .span = {part.span.start, bytes.start},
                   .number = static_cast<int64_t>(bytes.size()),
                   .meaning = "The number of bytes in this value."});
  }
  try {
    recordInside(inner, list.cached.cursor(bytes), recorder);
  } catch (Fault& fault) {
    recorded->fault = placed(std::move(fault), parent.path, parent.space);
  }
  list.owner = recorded;
  list.parts = recorder.parts();
  list.fault = recorded->fault ? &*recorded->fault : nullptr;
  list.item = part.first;
  return partChildren(parent, std::move(list));
}

/// An optional header, then the groups or values, then any padding.
class ItemChildren final : public Children {
 public:
  ItemChildren(Node parent, PartList list, const Part& part)
      : parent_(std::move(parent)),
        list_(std::move(list)),
        part_(part),
        fixed_(part.shape == Shape::Fixed),
        headers_(part.lead > 0 ? 1 : 0),
        body_{part.span.start + part.lead, part.span.end},
        stride_(fixed_ ? static_cast<uint64_t>(part.number) : part.bits),
        items_(stride_ == 0 ? 0 : (fixed_ ? part.count : (part.count + kItemsInGroup - 1) / kItemsInGroup)) {}

  uint64_t count(Work& /*work*/) override { return headers_ + items_ + (padding().empty() ? 0 : 1); }

  NodePtr make(Work& work, uint64_t index) override {
    if (index >= count(work)) return nullptr;
    if (index < headers_) return headerNode();
    const auto ordinal = static_cast<uint32_t>(index - headers_);
    if (ordinal == items_) return childOf(parent_, "padding", padding(), "Room for items that the page does not have.");
    const Span span = Span{body_.start + ordinal * stride_, body_.start + (ordinal + 1) * stride_}.clippedTo(body_);
    NodePtr node = childOf(parent_, std::to_string(ordinal), span,
                           fixed_ ? "One value, in as many bytes as its type takes."
                                  : "Eight items, packed into as many bytes as each has bits.");
    node->kind = fixed_ ? "value" : "group";
    node->label = format("{} {}", node->kind, ordinal);
    if (fixed_) {
      describeValueNode(*node, list_, part_, part_.first + ordinal);
    } else {
      describeGroup(*node, part_.first + ordinal * kItemsInGroup);
    }
    return node;
  }

  std::optional<uint64_t> indexAt(Work& /*work*/, uint64_t offset) override {
    if (offset < body_.start) return 0;
    return headers_ + (stride_ == 0 ? 0 : std::min((offset - body_.start) / stride_, items_));
  }

  std::optional<uint64_t> indexToward(Work& /*work*/, std::string_view path) override {
    std::string_view rest = pathBelow(path, parent_.path).value_or("");
    if (rest == "header") return 0;
    const std::optional<uint64_t> ordinal = rest == "padding" ? items_ : takeOrdinal(rest);
    return ordinal ? std::optional(headers_ + *ordinal) : std::nullopt;
  }

 private:
  Span padding() const { return Span{body_.start + items_ * stride_, body_.end}.clippedTo(body_); }

  NodePtr headerNode() const {
    NodePtr node =
        childOf(parent_, "header", {part_.span.start, body_.start},
                "A varint. Its low bit, 1, means that packed items follow, and the rest counts their groups of eight.");
    node->summary = plural(list_.cached.cursor(node->span).varint() >> 1, "group");
    node->explain = [list = list_, span = node->span](Work& /*work*/, Explanation& out) {
      out.readings.push_back(varintReading(list.cached, span, "Run header", false));
    };
    return node;
  }

  void describeGroup(Node& node, uint32_t first) const {
    const uint32_t end = std::min(first + kItemsInGroup, part_.first + part_.count);
    for (uint32_t item = first; item < end; ++item)
      node.value += format("{}{}", item == first ? "" : ",", placeOf(part_, item, list_.cached).stored);
    node.summary = node.value;
    std::ranges::replace(node.summary, ',', ' ');
    node.summary += rowsSuffix(list_, first, end - first);
    node.value = "[" + node.value + "]";
    node.explain = [list = list_, part = part_, first, end](Work& /*work*/, Explanation& out) {
      for (uint32_t item = first; item < end; ++item) {
        const ItemPlace place = placeOf(part, item, list.cached);
        const uint64_t bit = uint64_t{item - first} * part.bits;
        Reading reading =
            plainReading(list.cached, place.bytes,
                         part.bits == 1 ? format("Bit {}", bit) : format("Bits {} to {}", bit, bit + part.bits - 1),
                         list.page->describe(list.section, part, item, place.stored) + rowsSuffix(list, item, 1));
        reading.fields = {{bitText(place.stored, part.bits), std::to_string(place.stored)}};
        out.readings.push_back(std::move(reading));
      }
      explainItems(list, part, itemsIn(part, out.selected), out);
    };
  }

  Node parent_;
  PartList list_;
  Part part_;
  bool fixed_;
  uint64_t headers_;
  Span body_;
  /// The bytes in one child.
  uint64_t stride_;
  uint64_t items_;
};

}  // namespace

std::shared_ptr<Children> itemChildren(const Node& parent, const PartList& list, const Part& part) {
  return std::make_shared<ItemChildren>(parent, list, part);
}

std::string rowsSuffix(const PartList& list, uint32_t first, uint32_t count) {
  const std::optional<uint64_t> from = list.page->rowOf(list.section, first);
  const std::optional<uint64_t> to = list.page->rowOf(list.section, first + count - 1);
  if (!from || !to) return "";
  return from == to ? format(", row {}", grouped(*from)) : format(", rows {} to {}", grouped(*from), grouped(*to));
}

void explainItems(const PartList& list, const Part& part, Span items, Explanation& out) {
  const Chunk& chunk = list.page->chunk();
  if (part.holds == Holds::Index) out.links.push_back({"The dictionary", chunk.path() + "/dictionary_page"});
  if (items.empty()) return;
  const auto rowOf = [&](uint64_t item) { return list.page->rowOf(list.section, static_cast<uint32_t>(item)); };
  const std::optional<uint64_t> first = rowOf(items.start);
  const std::optional<uint64_t> last = rowOf(items.end - 1);
  if (!first || !last) return;
  out.cells = {.column = chunk.id.column, .firstRow = *first, .lastRow = *last};
  if (items.size() > kItemsInGroup) return;
  std::vector<uint64_t>& rows = out.cells->rows;
  for (uint64_t item = items.start; item < items.end; ++item) {
    const uint64_t row = rowOf(item).value_or(*first);
    if (rows.empty() || rows.back() != row) rows.push_back(row);
  }
}

void describeStreamNode(Node& node, const PartList& list, const Part& stream) {
  node.summary = format("byte {} of {}{}", stream.number, plural(stream.count, "value"),
                        rowsSuffix(list, stream.first, stream.count));
  node.explain = [list, stream](Work& /*work*/, Explanation& out) {
    const Span items = itemsIn(stream, out.selected);
    explainItems(list, stream, items, out);
    if (items.size() != 1) return;
    // One value is selected, so gather its bytes from all the streams. Its siblings in the list are those streams.
    const auto item = static_cast<uint32_t>(items.start);
    const std::string shown = list.page->describe(list.section, stream, item, 0) + rowsSuffix(list, item, 1);
    constexpr size_t kStreamsShown = 16;
    for (const Part& each : list.parts) {
      if (out.readings.size() >= kStreamsShown && each.number != stream.number) continue;
      out.readings.push_back(plainReading(list.cached, placeOf(each, item, list.cached).bytes,
                                          format("Byte {}", each.number), "of " + shown));
    }
  };
}

void describeValueNode(Node& node, const PartList& list, const Part& part, uint32_t item) {
  const SchemaNode& column = *list.page->chunk().column;
  const std::optional<Bytes> value = part.holds == Holds::Value ? list.page->value(item) : std::nullopt;
  const std::string shown = list.page->describe(list.section, part, item, 0);
  node.summary = shown + rowsSuffix(list, item, 1);
  if (list.section == Section::Entries) node.label = format("entry {}", item);
  try {
    if (value && value->size() <= kLongestValue) appendJsonValue(node.value, column, *value);
  } catch (const Fault&) {
    node.value = "null";
  }
  node.explain = [list, part, item, shown, &column](Work& /*work*/, Explanation& out) {
    const Span bytes = placeOf(part, item, list.cached).bytes;
    if (part.lead > 0)
      out.readings.push_back(littleEndianReading(list.cached, {part.span.start, bytes.start}, "Length"));
    const bool isInteger = column.physical() == PhysicalType::Int32 || column.physical() == PhysicalType::Int64;
    if (part.shape == Shape::Fixed && isInteger)
      out.readings.push_back(littleEndianReading(list.cached, bytes, "Stored"));
    if (std::string_view(part.name) == "first_value")
      out.readings.push_back(varintReading(list.cached, bytes, "Stored", true));
    if (!bytes.empty()) out.readings.push_back(plainReading(list.cached, bytes, typeName(column), shown));
    explainItems(list, part, {item, item + 1}, out);
  };
  if (const InnerFormat inner = innerFormatOf(column); inner != InnerFormat::None && value && !value->empty()) {
    node.open = [self = outlineOf(node), list, part, inner](Work& /*work*/) {
      return insideChildren(self, list, part, inner);
    };
  }
}

}  // namespace underlay
