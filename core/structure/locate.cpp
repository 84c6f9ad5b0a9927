#include "structure/locate.hpp"

#include "structure/explained_page.hpp"
#include "text/format.hpp"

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
  Locator(Tree& tree, size_t most, std::vector<ValueSpan>& out) : tree_(tree), max_(most), out_(out) {}

  /// The spans of some slots, and of the values or entries among them.
  void add(const ExplainedPage& page, Span slots, Span values) {
    const Chunk& chunk = page.chunk();
    addSpace(page, page.observers().body, page.decoded().body, bodySpace(chunk, page.page()), slots, values);
    addSpace(page, page.observers().decompressed, page.decompressed(), decompressedSpace(chunk, page.page()), slots,
             values);
  }

 private:
  void addSpace(const ExplainedPage& page, const Recorder& recorder, const CachedBytes& cached,
                const std::string& space, Span slots, Span values) {
    Section section = Section::None;
    std::vector<Span> groups;
    for (const Part& part : recorder.parts()) {
      groups.resize(part.depth);
      if (part.shape == Shape::Group) groups.push_back(part.span);
      if (part.depth == 0) section = sectionNamed(part.name);
      if (part.holds == Holds::Nothing) continue;
      const Span items =
          Span{part.first, uint64_t{part.first} + (part.shape == Shape::Item ? 1 : part.count)}.clippedTo(
              section < Section::Values ? slots : values);
      // A run is one span, however many of the row's items it stands for.
      const uint64_t end = part.shape == Shape::Run ? std::min(items.end, items.start + 1) : items.end;
      for (auto item = static_cast<uint32_t>(items.start); item < end && out_.size() < max_; ++item) {
        const ItemPlace place = placeOf(part, item, cached);
        std::string shown = part.shape == Shape::Run ? page.describeRun(section, part)
                                                     : page.describe(section, part, item, place.stored);
        if (section == Section::Entries) shown = format("entry {}: {}", item, shown);
        if (part.shape == Shape::Stream) shown = format("byte {} of {}", part.number, shown);
        if (part.shape == Shape::Item && part.lead > 0) {
          push(page,
               {"length",
                "",
                space,
                {part.span.start, place.bytes.start},
                {},
                0,
                format("length {}", place.bytes.size())},
               part.span);
        }
        Span node = part.shape == Shape::Item || place.bytes.empty() ? part.span : place.bytes;
        // An item of no bits is given by the header of its block.
        if (node.empty() && !groups.empty()) node = groups.back();
        push(page,
             {roleOf(section, part.holds), "", space, place.bytes, place.bits, 0, std::move(shown),
              part.shape == Shape::PackedMsb},
             node);
      }
    }
  }

  void push(const ExplainedPage& page, ValueSpan span, Span node) {
    span.column = page.chunk().id.column;
    span.path = node.empty() ? page.page().path(page.chunk()) : tree_.around(span.space, node).back()->path;
    out_.push_back(std::move(span));
  }

  Tree& tree_;
  size_t max_;
  std::vector<ValueSpan>& out_;
};

}  // namespace

void locateRow(Tree& tree, ChunkReaders& readers, const ColumnCursor& cursor, size_t most,
               std::vector<ValueSpan>& out) {
  const std::shared_ptr<ChunkReader> reader = readers.get(cursor.reader().chunk().id);
  Locator locator(tree, most, out);
  std::optional<ExplainedPage> dictionary;
  for (const ColumnCursor::Segment& segment : cursor.segments()) {
    const ExplainedPage page(reader, segment.page->page);
    if (page.fault()) throw Fault(*page.fault());
    const DecodedPage& decoded = page.decoded();
    const Span values{segment.firstValue,
                      segment.firstValue + valuesBetween(decoded, reader->chunk().column->maxDefinition,
                                                         segment.firstSlot, segment.endSlot)};
    locator.add(page, {segment.firstSlot, segment.endSlot}, values);
    for (uint64_t value = values.start; decoded.dictionary && value < values.end && out.size() < most; ++value) {
      if (!dictionary) dictionary.emplace(reader, *reader->directory().atPosition(0));
      const uint64_t entry = decoded.values.indices[value];
      locator.add(*dictionary, {}, {entry, entry + 1});
    }
  }
}

}  // namespace underlay
