#include "structure/part_nodes.hpp"

#include <bit>
#include <map>
#include <utility>

#include "bytes/utf8.hpp"
#include "json/string.hpp"
#include "structure/readings.hpp"
#include "text/format.hpp"
#include "values/scalar_text.hpp"

namespace underlay {
namespace {

constexpr uint32_t kNoPart = UINT32_MAX;
/// The names that the codecs give their steps.
constexpr std::string_view kLiteral = "literal";
constexpr std::string_view kCopy = "copy";

/// A field may be a varint, zigzagged or not, or little-endian. The reading shown is the one that gives its value.
Reading numberReading(const CachedBytes& cached, const Part& part) {
  const Bytes bytes = cached.at(part.span);
  if (bytes.size() <= 8 && static_cast<int64_t>(loadUnsigned(bytes)) == part.number)
    return littleEndianReading(cached, part.span, "Value");
  const auto continues = [](uint8_t byte) { return byte >= 0x80; };
  if (!bytes.empty() && bytes.size() <= 10 && !continues(bytes.back()) &&
      std::ranges::all_of(bytes.first(bytes.size() - 1), continues)) {
    if (static_cast<int64_t>(Cursor(bytes).varint()) == part.number)
      return varintReading(cached, part.span, "Value", false);
    if (Cursor(bytes).zigzag() == part.number) return varintReading(cached, part.span, "Value", true);
  }
  return plainReading(cached, part.span, "Value", std::to_string(part.number));
}

void describeRun(Node& node, const PartList& list, const Part& run) {
  node.summary = list.page->describeRun(list.section, run) + rowsSuffix(list, run.first, run.count);
  node.value = std::to_string(run.number);
  node.explain = [list, run](Work& /*work*/, Explanation& out) {
    const Span value{run.span.start + run.lead, run.span.end};
    out.readings.push_back(varintReading(list.cached, {run.span.start, value.start}, "Run header", false));
    out.readings.back().text += "; its low bit, 0, means a repeated value, and the rest is how many times";
    if (!value.empty()) out.readings.push_back(littleEndianReading(list.cached, value, "Repeated value"));
    explainItems(list, run, itemsIn(run, out.selected), out);
  };
}

void describeCodecStep(Node& node, const PartList& list, const Part& part) {
  const Span output{part.first, uint64_t{part.first} + part.count};
  const bool isCopy = part.shape == Shape::Copy;
  node.summary = isCopy ? format("{} from {} back, to {}", plural(part.count, "byte"), part.number, output.start)
                        : format("{}, to {}", plural(part.count, "byte"), output.start);
  node.explain = [list, part, output, isCopy](Work& /*work*/, Explanation& out) {
    const Span tag{part.span.start, isCopy ? part.span.end : part.span.start + part.lead};
    const std::string length = format("length {}", part.count);
    if (!tag.empty())
      out.readings.push_back(
          plainReading(list.cached, tag, "Tag", isCopy ? format("{}, distance {}", length, part.number) : length));
    if (tag.end < part.span.end)
      out.readings.push_back(
          plainReading(list.cached, {tag.end, part.span.end}, "Bytes", "copied to the output as they are"));
    if (list.fault != nullptr) return;
    const std::string path = list.outputSpace + "/decompressed";
    out.links.push_back({"The bytes that it produces", path, output, list.outputSpace});
    const auto back = static_cast<uint64_t>(part.number);
    if (isCopy)
      out.links.push_back(
          {"The bytes that it copies", path, Span{output.start - back, output.end - back}, list.outputSpace});
  };
}

void describeField(Node& node, const PartList& list, const Part& part) {
  if (part.shape == Shape::Number) {
    node.summary = node.value = std::to_string(part.number);
  } else if (part.shape == Shape::Real) {
    appendJsonFloat(node.value, std::bit_cast<double>(part.number));
    node.summary = node.value;
  } else if (part.shape == Shape::Text) {
    const Bytes bytes = list.cached.at(part.span);
    node.summary = "'" + shortened(utf8(bytes.first(std::min<size_t>(bytes.size(), 101))), 100) + "'";
    appendJsonString(node.value, bytes);
  }
  node.explain = [list, part, shown = node.summary](Work& /*work*/, Explanation& out) {
    if (part.shape != Shape::Opaque)
      out.readings.push_back(part.shape == Shape::Number ? numberReading(list.cached, part)
                                                         : plainReading(list.cached, part.span, "Value", shown));
    if (list.item) explainItems(list, part, {*list.item, *list.item + 1}, out);
  };
}

class PartChildren final : public Children {
 public:
  PartChildren(Node parent, PartList list) : parent_(std::move(parent)), list_(std::move(list)) {
    uint64_t covered = parent_.span.start;
    uint32_t index = 0;
    for (uint32_t at = 0; at < list_.parts.size(); ++at) {
      const Part& part = list_.parts[at];
      if (part.depth != list_.parts[0].depth) continue;
      const Span span = part.span.clippedTo({covered, parent_.span.end});
      if (span.start > covered) entries_.push_back({.end = span.start, .index = index++});
      covered = span.end;
      Entry& entry = entries_.emplace_back(Entry{.end = covered, .index = index, .part = at});
      if (part.shape == Shape::Folded) {
        entry.ordinal = std::exchange(namesakes_[kLiteral], namesakes_[kLiteral] + part.first);
        entry.copyOrdinal = std::exchange(namesakes_[kCopy], namesakes_[kCopy] + part.count - part.first);
        index += part.count;
      } else {
        entry.ordinal = namesakes_[part.name]++;
        ++index;
      }
    }
    if (covered < parent_.span.end) entries_.push_back({.end = parent_.span.end, .index = index++});
    count_ = index;
    if (list_.fault != nullptr) fault = *list_.fault;
  }

  uint64_t count(Work& /*work*/) override { return count_; }

  NodePtr make(Work& /*work*/, uint64_t index) override {
    if (index >= count_) return nullptr;
    const auto entry = std::ranges::upper_bound(entries_, index, {}, &Entry::index) - 1;
    if (isFolded(*entry)) return foldedNode(*entry, static_cast<size_t>(index - entry->index));
    const Span span{entry == entries_.begin() ? parent_.span.start : entry[-1].end, entry->end};
    if (entry->part != kNoPart) return partNode(list_.parts[entry->part], entry->ordinal, span);
    if (list_.fault == nullptr || index + 1 < count_) return unclaimedIn(parent_, span);
    NodePtr rest = damagedIn(parent_, span, *list_.fault);
    if (list_.fault->kind != FaultKind::Damaged) {
      rest->label = "not decoded";
      rest->category = parent_.category;
    }
    return rest;
  }

  std::optional<uint64_t> indexAt(Work& /*work*/, uint64_t offset) override {
    const auto entry = std::ranges::upper_bound(entries_, offset, {}, &Entry::end);
    if (entry == entries_.end()) return std::nullopt;
    uint64_t index = entry->index;
    for (const Part& step : stepsOf(*entry)) index += step.span.end <= offset ? 1 : 0;
    return index;
  }

  std::optional<uint64_t> indexToward(Work& work, std::string_view path) override {
    std::string_view rest = pathBelow(path, parent_.path).value_or("");
    if (takeSegment(rest, "unclaimed")) return indexAt(work, takeOrdinal(rest).value_or(UINT64_MAX));
    if (rest == "damaged") return count_ - 1;
    for (const auto& [name, namesakes] : namesakes_) {
      if (!takeSegment(rest, name)) continue;
      const std::optional<uint64_t> ordinal = namesakes > 1 ? takeOrdinal(rest) : 0;
      return ordinal ? indexOf(name, *ordinal) : std::nullopt;
    }
    return std::nullopt;
  }

 private:
  /// One child, or for a Folded part as many as it has literals and copies.
  struct Entry {
    uint64_t end;
    /// Of its first child.
    uint32_t index;
    uint32_t part = kNoPart;
    /// Among the parts of the same name. For a Folded part: of its first literal, and of its first copy.
    uint32_t ordinal = 0;
    uint32_t copyOrdinal = 0;
  };

  bool isFolded(const Entry& entry) const {
    return entry.part != kNoPart && list_.parts[entry.part].shape == Shape::Folded;
  }

  /// Empty unless the entry is folded.
  std::span<const Part> stepsOf(const Entry& entry) const {
    return isFolded(entry) ? list_.page->unfold(list_.parts[entry.part]) : std::span<const Part>();
  }

  NodePtr foldedNode(const Entry& entry, size_t position) const {
    const std::span<const Part> steps = stepsOf(entry);
    const Part& step = steps[position];
    uint32_t ordinal = step.shape == Shape::Copy ? entry.copyOrdinal : entry.ordinal;
    for (const Part& earlier : steps.first(position)) ordinal += earlier.shape == step.shape ? 1 : 0;
    return partNode(step, ordinal, step.span);
  }

  std::optional<uint64_t> indexOf(std::string_view name, uint64_t ordinal) const {
    for (const Entry& entry : entries_) {
      if (entry.part == kNoPart) continue;
      const Part& part = list_.parts[entry.part];
      if (entry.ordinal == ordinal && part.name == name) return entry.index;
      if (!isFolded(entry) || (name != kLiteral && name != kCopy)) continue;
      uint64_t next = name == kCopy ? entry.copyOrdinal : entry.ordinal;
      if (ordinal >= next + (name == kCopy ? part.count - part.first : part.first)) continue;
      uint64_t index = entry.index;
      for (const Part& step : stepsOf(entry)) {
        if (step.name == name && next++ == ordinal) return index;
        ++index;
      }
    }
    return std::nullopt;
  }

  PartList membersOf(const Part& groupPart) const {
    const auto group = static_cast<size_t>(&groupPart - list_.parts.data());
    PartList members = list_;
    size_t end = group + 1;
    while (end < list_.parts.size() && list_.parts[end].depth > list_.parts[group].depth) ++end;
    members.parts = list_.parts.subspan(group + 1, end - group - 1);
    members.fault = nullptr;
    if (members.section == Section::None) members.section = sectionNamed(list_.parts[group].name);
    return members;
  }

  NodePtr partNode(const Part& part, uint32_t ordinal, Span span) const {
    NodePtr node = childOf(parent_, namesakes_.at(part.name) > 1 ? format("{}/{}", part.name, ordinal) : part.name,
                           span, part.meaning);
    switch (part.shape) {
      case Shape::Group: describeGroup(*node, membersOf(part)); break;
      case Shape::Run: describeRun(*node, list_, part); break;
      case Shape::Item: describeValueNode(*node, list_, part, part.first); break;
      case Shape::Literal:
      case Shape::Copy: describeCodecStep(*node, list_, part); break;
      case Shape::Stream: describeStreamNode(*node, list_, part); break;
      case Shape::Packed:
      case Shape::PackedMsb:
      case Shape::Fixed:
        node->summary = format(
            "{} × {}{}", grouped(part.count),
            part.shape == Shape::Fixed ? plural(static_cast<uint64_t>(part.number), "byte") : plural(part.bits, "bit"),
            rowsSuffix(list_, part.first, part.count));
        node->explain = [list = list_, part](Work& /*work*/, Explanation& out) {
          explainItems(list, part, {part.first, uint64_t{part.first} + part.count}, out);
        };
        if (part.span.size() > part.lead)
          node->open = [self = outlineOf(*node), list = list_, part](Work& /*work*/) {
            return itemChildren(self, list, part);
          };
        break;
      default: describeField(*node, list_, part);
    }
    return node;
  }

  void describeGroup(Node& node, const PartList& members) const {
    if (list_.section == Section::None && members.section != Section::None) {
      const DecodedPage& page = list_.page->decoded();
      const bool isLevels = members.section < Section::Values;
      if (isLevels && node.category != ColourCategory::Damaged) node.category = ColourCategory::Levels;
      if (!list_.page->fault()) {
        node.summary = isLevels
                           ? plural(page.slots, "level")
                           : format("{} · {}", grouped(page.values.count), nameOf(list_.page->page().header.encoding));
      }
    }
    if (!members.parts.empty())
      node.open = [self = outlineOf(node), members](Work& /*work*/) { return partChildren(self, members); };
  }

  Node parent_;
  PartList list_;
  std::vector<Entry> entries_;
  uint64_t count_ = 0;
  std::map<std::string_view, uint32_t> namesakes_;
};

}  // namespace

std::shared_ptr<Children> partChildren(const Node& parent, PartList list) {
  return std::make_shared<PartChildren>(parent, std::move(list));
}

}  // namespace underlay
