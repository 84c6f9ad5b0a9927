#include "api/operation.hpp"
#include "api/sizes.hpp"
#include "api/translate.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

std::vector<protocol::SizePart> partsOf(const Breakdown& breakdown) {
  std::vector<protocol::SizePart> parts;
  for (size_t index = 0; index < kSizeParts; ++index) {
    const auto part = static_cast<SizePart>(index);
    const ByteCount& count = breakdown[part];
    if (count.stored == 0) continue;
    protocol::PartSize size{.part = part, .bytes = count.stored, .path = count.path()};
    if (count.uncompressedKnown && part != SizePart::Encrypted) size.uncompressed_bytes = count.uncompressed;
    if (part == SizePart::LevelsAndValues && breakdown.levelsInside + breakdown.valuesInside > 0)
      size.uncompressed_split = protocol::UncompressedSplit{breakdown.levelsInside, breakdown.valuesInside};
    parts.push_back({std::move(size), labelOf(part)});
  }
  return parts;
}

/// The pages' uncompressed size as the footer states it, plus the parts that are never compressed.
uint64_t uncompressedTotal(const Breakdown& breakdown, const ColumnTotals& totals) {
  uint64_t total = totals.uncompressed;
  for (const SizePart part : {SizePart::PageIndex, SizePart::BloomFilter, SizePart::MetadataCopy, SizePart::Footer}) {
    total += breakdown[part].stored;
  }
  return total;
}

/// To four significant digits.
std::optional<double> bitsPerValue(uint64_t bytes, uint64_t values) {
  if (values == 0 || bytes == 0) return std::nullopt;
  double up = 1;
  double down = 1;
  const auto scaled = [&] { return 8 * static_cast<double>(bytes) * up / (static_cast<double>(values) * down); };
  while (scaled() < 1000) up *= 10;
  while (scaled() >= 10'000) down *= 10;
  return std::round(scaled()) * down / up;
}

class SizesJob {
 public:
  SizesJob(Call& /*call*/, const protocol::DepthParams& params) : params_(params) {}

  protocol::Nothing operator()(Call& call, Lines<protocol::SizeLine> lines) {
    if (!measure(call)) return {};
    LoadedFile& open = call.file.opened();
    while (next_ < sizes_->columns.size()) {
      const std::string name = open.file.schema().column(next_).dottedName();
      const uint64_t values = totalsOf(call.work, open).columns()[next_].values;
      for (protocol::SizePart& part : partsOf(sizes_->columns[next_])) {
        const uint64_t bytes = part.size.bytes;
        lines.add({name, next_, std::move(part.size), bitsPerValue(bytes, values)});
      }
      call.work.checkpoint("Listing columns", ++next_, sizes_->columns.size());
    }
    for (protocol::SizePart& part : partsOf(sizes_->file)) lines.add({.size = std::move(part.size)});
    return {};
  }

  protocol::Sizes operator()(Call& call) {
    if (!measure(call)) return {};
    LoadedFile& open = call.file.opened();
    protocol::Sizes table{.size = open.file.source().size,
                          .split = isSplit_,
                          .page_bytes = open.file.dataSpan().size(),
                          .file = partsOf(sizes_->file)};
    for (size_t index = 0; index < sizes_->columns.size(); ++index) {
      const SchemaNode& node = open.file.schema().column(index);
      const ColumnTotals& totals = totalsOf(call.work, open).columns()[index];
      const Breakdown& breakdown = sizes_->columns[index];
      table.columns.push_back({.index = index,
                               .name = node.dottedName(),
                               .type = typeName(node),
                               .codecs = codecNames(totals.codecs),
                               .encodings = encodingNames(totals.encodings),
                               .num_values = totals.values,
                               .bytes = breakdown.stored(),
                               .uncompressed_bytes = uncompressedTotal(breakdown, totals),
                               .parts = partsOf(breakdown)});
    }
    return table;
  }

 private:
  /// False for a subjob, which has then answered.
  bool measure(Call& call) {
    LoadedFile& open = call.file.opened();
    if (call.work.isSubjob()) {
      subjobs_.runSubjob(call.work, open.file, open.tree.layout());
    } else if (sizes_ == nullptr) {
      const PageSplit* split = pageSplitFor(call.work, open, params_, &subjobs_);
      isSplit_ = split != nullptr;
      sizes_ = isSplit_ ? &split->sizes() : &totalsOf(call.work, open).sizes();
    }
    return sizes_ != nullptr;
  }

  const protocol::DepthParams& params_;
  PageSplitSubjobs subjobs_;
  const Sizes* sizes_ = nullptr;
  bool isSplit_ = false;
  size_t next_ = 0;
};

}  // namespace

BeginJob findSizeOperation(std::string_view name) {
  static constexpr protocol::SizeOperations kTable{
      .sizes = Resumable<SizesJob>(),
      .size_table = Resumable<SizesJob>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
