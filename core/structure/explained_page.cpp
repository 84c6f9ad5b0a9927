#include "structure/explained_page.hpp"

#include "structure/readings.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"

namespace underlay {

Section sectionNamed(std::string_view name) {
  if (name == "repetition_levels") return Section::RepetitionLevels;
  if (name == "definition_levels") return Section::DefinitionLevels;
  if (name == "entries") return Section::Entries;
  return name == "values" ? Section::Values : Section::None;
}

ExplainedPage::ExplainedPage(std::shared_ptr<ChunkReader> reader, const Page& page)
    : reader_(std::move(reader)), page_(page) {
  if (page.role == Page::Role::Data && !page.at.rowsKnown)
    page_ = reader_->pageWithRows(page.at.position).value_or(page);
  try {
    reader_->decoder().explain(page_, decoded_, observers_);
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
  std::string shown = bytes ? quotedValue(column, *bytes) : "?";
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

}  // namespace underlay
