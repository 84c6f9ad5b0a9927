#include "structure/locate.hpp"

#include <utility>

#include "structure/explained_page.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

std::string_view roleOf(Section section, Holds holds) {
  if (section == Section::RepetitionLevels) return "repetition_level";
  if (section == Section::DefinitionLevels) return "definition_level";
  switch (holds) {
    case Holds::Index: return "dictionary_index";
    case Holds::Length: return "length";
    case Holds::PrefixLength: return "prefix_length";
    default: return "value";
  }
}

class Locator {
 public:
  Locator(Tree& tree, std::vector<ValueSpan>& out) : tree_(tree), out_(out) {}

  /// The spans of some slots, and of the values among them.
  void add(Work& work, const ExplainedPage& page, Span slots, Span values) {
    const Chunk& chunk = page.chunk();
    addSpace(work, page, page.observers().body, page.decoded().body, bodySpace(chunk, page.page()), slots, values);
    addSpace(work, page, page.observers().decompressed, page.decompressed(), decompressedSpace(chunk, page.page()),
             slots, values);
  }

 private:
  /// A dictionary of byte arrays has a part for each entry, so searching it for every element of a list would be slow.
  static std::span<const Part> partsWith(const ExplainedPage& page, const Recorder& recorder, uint64_t entry) {
    const std::span<const Part> parts = recorder.parts();
    const bool hasPartPerEntry = page.page().role == Page::Role::Dictionary &&
                                 parts.size() == size_t{page.decoded().values.count} + 1 && parts.back().lead > 0 &&
                                 parts.back().shape == Shape::Item && entry + 1 < parts.size();
    return hasPartPerEntry ? parts.subspan(static_cast<size_t>(entry) + 1, 1) : parts;
  }

  void addSpace(Work& work, const ExplainedPage& page, const Recorder& recorder, const CachedBytes& cached,
                const std::string& space, Span slots, Span values) {
    Section section = page.page().role == Page::Role::Dictionary ? Section::Entries : Section::None;
    std::vector<Span> groups;
    for (const Part& part : partsWith(page, recorder, values.start)) {
      groups.resize(part.depth);
      if (part.shape == Shape::Group) groups.push_back(part.span);
      if (part.depth == 0) section = sectionNamed(part.name);
      if (part.holds == Holds::Nothing) continue;
      const Span items =
          Span{part.first, uint64_t{part.first} + (part.shape == Shape::Item ? 1 : part.count)}.clippedTo(
              section < Section::Values ? slots : values);
      // A run is one span, however many of the row's items it stands for.
      const uint64_t end = part.shape == Shape::Run ? std::min(items.end, items.start + 1) : items.end;
      for (auto item = static_cast<uint32_t>(items.start); item < end; ++item) {
        const ItemPlace place = placeOf(part, item, cached);
        std::string shown = part.shape == Shape::Run ? page.describeRun(section, part)
                                                     : page.describe(section, part, item, place.stored);
        if (section == Section::Entries) shown = format("entry {}: {}", item, shown);
        if (part.shape == Shape::Stream) shown = format("byte {} of {}", part.number, shown);
        if (part.shape == Shape::Item && part.lead > 0) {
          push(work, page,
               {.role = "length",
                .space = space,
                .bytes = {part.span.start, place.bytes.start},
                .text = format("length {}", place.bytes.size())},
               part.span);
        }
        Span node = part.shape == Shape::Item || place.bytes.empty() ? part.span : place.bytes;
        // An item of no bits is given by the header of its block.
        if (node.empty() && !groups.empty()) node = groups.back();
        push(work, page,
             {.role = roleOf(section, part.holds),
              .space = space,
              .bytes = place.bytes,
              .bits = place.bits,
              .text = std::move(shown),
              .mostSignificantFirst = part.shape == Shape::PackedMsb},
             node);
      }
    }
  }

  void push(Work& work, const ExplainedPage& page, ValueSpan span, Span node) {
    span.column = page.chunk().id.column;
    span.path = node.empty() ? page.page().path(page.chunk()) : tree_.around(work, span.space, node).back()->path;
    out_.push_back(std::move(span));
  }

  Tree& tree_;
  std::vector<ValueSpan>& out_;
};

}  // namespace

uint64_t locateRow(Work& work, Tree& tree, ChunkReaders& readers, const ColumnCursor& cursor, Span window,
                   std::vector<ValueSpan>& out) {
  const std::shared_ptr<ChunkReader> reader = readers.get(work, cursor.reader().chunk().id);
  const uint8_t maxDefinition = reader->chunk().column->maxDefinition;
  Locator locator(tree, out);
  std::optional<ExplainedPage> dictionary;
  uint64_t entries = 0;
  for (const ColumnCursor::Segment& segment : cursor.segments()) {
    const uint64_t before = std::exchange(entries, entries + segment.endSlot - segment.firstSlot);
    const Span shown = window.clippedTo({before, entries});
    if (shown.empty()) continue;
    const ExplainedPage page(work, reader, segment.page->page);
    if (page.fault()) throw Fault(*page.fault());
    const DecodedPage& decoded = page.decoded();
    const auto firstSlot = static_cast<uint32_t>(segment.firstSlot + shown.start - before);
    const auto endSlot = static_cast<uint32_t>(firstSlot + shown.size());
    const uint64_t firstValue =
        segment.firstValue + valuesBetween(decoded, maxDefinition, segment.firstSlot, firstSlot);
    const Span values{firstValue, firstValue + valuesBetween(decoded, maxDefinition, firstSlot, endSlot)};
    locator.add(work, page, {firstSlot, endSlot}, values);
    for (uint64_t value = values.start; decoded.dictionary && value < values.end; ++value) {
      if (!dictionary) dictionary.emplace(work, reader, *reader->directory().atPosition(work, 0));
      if (dictionary->fault()) throw Fault(*dictionary->fault());
      const uint64_t entry = decoded.values.indices[value];
      locator.add(work, *dictionary, {}, {entry, entry + 1});
    }
  }
  return entries;
}

Span entryWindow(uint64_t offset, std::optional<uint64_t> limit, uint32_t columns) {
  constexpr uint64_t kUsualEntries = 1000;
  constexpr uint64_t kMinEntries = 10;
  constexpr uint64_t kMaxEntriesInAll = 20'000;
  const uint64_t most = std::max(kMaxEntriesInAll / columns, kMinEntries);
  return {offset, offset + std::min({limit.value_or(kUsualEntries), most, UINT64_MAX - offset})};
}

std::string wholeCellText(RowReader& reader, const RowShape& field) {
  // A little over the limit, so that text which was cut is always found to be too long.
  constexpr size_t kLongest = limits::kCellTextBytes + 8;
  const bool isLeaf = field.kind == RowShape::Kind::Leaf;
  std::string text;
  if (std::optional<Fault> fault = reader.appendJson(field, text, isLeaf ? 0 : kLongest)) throw *std::move(fault);
  if (isLeaf && text != "null") {
    ColumnCursor& cursor = reader.cursors()[field.firstCursor];
    cursor.rewind();
    text = displayValue(*field.node, cursor.value(), kLongest);
  }
  if (text.size() > limits::kCellTextBytes)
    throwUnsupported("over-limit", format("the value's text is longer than {}", byteSize(limits::kCellTextBytes)));
  return text;
}

}  // namespace underlay
