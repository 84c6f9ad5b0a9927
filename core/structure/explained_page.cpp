#include "structure/explained_page.hpp"

#include "codec/decompress.hpp"
#include "structure/readings.hpp"
#include "text/format.hpp"
#include "values/inner_format.hpp"
#include "values/value_text.hpp"

namespace underlay {

Section sectionNamed(std::string_view name) {
  if (name == "repetition_levels") return Section::RepetitionLevels;
  if (name == "definition_levels") return Section::DefinitionLevels;
  if (name == "entries") return Section::Entries;
  return name == "values" ? Section::Values : Section::None;
}

ExplainedPage::ExplainedPage(Work& work, std::shared_ptr<ChunkReader> reader, const Page& page)
    : reader_(std::move(reader)), page_(page) {
  if (page.role == Page::Role::Data) page_ = reader_->pageWithRows(work, page.at.position).value_or(page);
  try {
    reader_->decoder().explain(work, page_, decoded_, observers_);
  } catch (Fault& fault) {
    fault_ = std::move(fault);
  }
  const uint8_t* repetition = decoded_.repetition.data;
  const uint8_t* definition = decoded_.definition.atMax < decoded_.slots ? decoded_.definition.data : nullptr;
  for (uint32_t slot = 0; (repetition != nullptr || definition != nullptr) && slot < decoded_.slots; ++slot) {
    if (repetition != nullptr && repetition[slot] == 0) slotOfRow_.push_back(slot);
    if (definition != nullptr && definition[slot] == chunk().column->maxDefinition) slotOfValue_.push_back(slot);
  }
}

std::optional<uint64_t> ExplainedPage::rowOf(Section section, uint32_t item) const {
  if (section == Section::None || section == Section::Entries || !page_.at.rowsKnown || fault_) return std::nullopt;
  if (item >= (section == Section::Values ? decoded_.values.count : decoded_.slots)) return std::nullopt;
  const uint32_t slot = section == Section::Values && !slotOfValue_.empty() ? slotOfValue_[item] : item;
  const uint64_t first = chunk().firstRow + page_.at.rows;
  if (decoded_.repetition.data == nullptr) return first + slot;
  // Slots before the first row's start belong to the last row of the page before.
  const auto begun = static_cast<uint64_t>(std::ranges::upper_bound(slotOfRow_, slot) - slotOfRow_.begin());
  return first + begun > 0 ? std::optional(first + begun - 1) : std::nullopt;
}

std::optional<Bytes> ExplainedPage::value(uint32_t item) const {
  return !fault_ && item < decoded_.values.count ? std::optional(decoded_.values[item]) : std::nullopt;
}

std::span<const Part> ExplainedPage::unfold(const Part& folded) const {
  const auto inWindow = [&] {
    const std::vector<Part>& parts = window_.parts();
    auto first = std::ranges::lower_bound(parts, folded.span.start, {}, [](const Part& at) { return at.span.start; });
    while (first != parts.end() && first->shape == Shape::Group) ++first;
    const std::span<const Part> rest(first, parts.end());
    const bool isThere = rest.size() >= folded.count && rest[0].isCodecStep() &&
                         rest[0].span.start == folded.span.start && rest[folded.count - 1].isCodecStep() &&
                         rest[folded.count - 1].span.end == folded.span.end;
    return rest.first(isThere ? folded.count : 0);
  };
  if (inWindow().empty()) {
    window_ = {};
    window_.windowStart = folded.span.start;
    const PageHeader& header = page_.header;
    const uint32_t levelBytes = header.type == PageType::DataV2 ? header.repetitionBytes + header.definitionBytes : 0;
    try {
      decompress(chunk().codec, decoded_.body.cursor(decoded_.compressed), header.uncompressedSize - levelBytes,
                 decoded_.decompressedStorage, window_);
    } catch (const Fault&) {  // NOLINT(bugprone-empty-catch): the first pass met it too, and it is kept in fault_.
    }
  }
  const std::span<const Part> steps = inWindow();
  if (steps.empty()) throwInternal("decompressing a page again gave other literals and copies");
  return steps;
}

std::string ExplainedPage::describe(Section section, const Part& part, uint32_t item, uint64_t stored) const {
  const SchemaNode& column = *chunk().column;
  if (section == Section::RepetitionLevels)
    return format("repetition level {}{}", stored, stored == 0 ? " (new row)" : "");
  if (section == Section::DefinitionLevels) {
    return format("definition level {}{}", stored,
                  stored >= column.maxDefinition ? ""
                  : column.maxRepetition > 0     ? " (null or empty)"
                                                 : " (null)");
  }
  const std::optional<Bytes> bytes = value(item);
  // A geometry is turned into text whole before it is shortened, which takes several times its size.
  constexpr size_t kLargestGeometryShown = 1 << 20;
  std::string shown = "?";
  if (bytes && bytes->size() > kLargestGeometryShown && innerFormatOf(column) == InnerFormat::Geometry) {
    shown = "a geometry of " + byteSize(bytes->size());
  } else if (bytes) {
    shown = quotedValue(column, *bytes);
  }
  const int64_t step =
      part.shape == Shape::Packed ? static_cast<int64_t>(stored + static_cast<uint64_t>(part.number)) : part.number;
  switch (part.holds) {
    case Holds::Index: return format("index {} → {}", stored, shown);
    case Holds::Delta: return format("{} {:+} → {}", stored, part.number, shown);
    case Holds::Length:
    case Holds::PrefixLength:
      return format("{} {}{} for {}", part.holds == Holds::Length ? "length" : "shared prefix",
                    part.shape == Shape::Packed && step >= 0 ? "+" : "", step, shown);
    case Holds::Suffix: return "ends " + shown;
    default: return shown;
  }
}

std::string ExplainedPage::describeRun(Section section, const Part& run) const {
  return format("run of {} × {}", grouped(run.count),
                describe(section, run, run.first, static_cast<uint64_t>(run.number)));
}

ItemPlace placeOf(const Part& part, uint32_t item, const CachedBytes& cached) {
  const Span body{part.span.start + part.lead, part.span.end};
  const uint64_t ordinal = item - part.first;
  switch (part.shape) {
    case Shape::Run: return {part.span, std::nullopt, static_cast<uint64_t>(part.number)};
    case Shape::Packed:
    case Shape::PackedMsb: {
      const uint64_t bit = ordinal * part.bits;
      const Span bytes = Span{body.start + bit / 8, body.start + (bit + part.bits + 7) / 8}.clippedTo(body);
      return {bytes, Span{bit % 8, bit % 8 + part.bits},
              bitsAt(cached.at(body), bit, part.bits, part.shape == Shape::PackedMsb)};
    }
    case Shape::Fixed: {
      const auto width = static_cast<uint64_t>(part.number);
      return {{body.start + ordinal * width, body.start + (ordinal + 1) * width}};
    }
    case Shape::Stream: return {{body.start + ordinal, body.start + ordinal + 1}};
    default: return {body};
  }
}

Span itemsIn(const Part& part, Span bytes) {
  const Span all{part.first, uint64_t{part.first} + part.count};
  const bool isPacked = part.shape == Shape::Packed || part.shape == Shape::PackedMsb;
  const uint64_t bits = isPacked ? part.bits : (part.shape == Shape::Stream ? 8 : 0);
  if (bits == 0) return all;
  const uint64_t body = part.span.start + part.lead;
  bytes = bytes.clippedTo({body, part.span.end});
  return Span{all.start + (bytes.start - body) * 8 / bits, all.start + ((bytes.end - body) * 8 + bits - 1) / bits}
      .clippedTo(all);
}

}  // namespace underlay
