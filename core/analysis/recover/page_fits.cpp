#include "analysis/recover/page_fits.hpp"

#include "analysis/check/value_scans.hpp"
#include "text/format.hpp"
#include "values/bounds.hpp"
#include "values/extremes.hpp"
#include "values/value_text.hpp"

namespace underlay::recover {
namespace {

/// fastparquet ends each page's values with this many zeros.
constexpr uint64_t kFastparquetPadding = 8;

[[noreturn]] void throwMisfit(std::string why) { throw Fault{.message = std::move(why)}; }

/// The bytes that the values take, in the encodings where their count and type decide that.
std::optional<uint64_t> sizeOfValues(const FoundPage& page, const SchemaNode& column, const Batch& values) {
  const Encoding encoding = page.header.encoding;
  if (!page.isDictionary() && encoding != Encoding::Plain && encoding != Encoding::ByteStreamSplit) return std::nullopt;
  if (column.physical() == PhysicalType::Boolean) return (uint64_t{values.count} + 7) / 8;
  if (column.physical() != PhysicalType::ByteArray) return uint64_t{values.count} * column.valueWidth();
  uint64_t size = 0;
  for (uint32_t i = 0; i < values.count; ++i) size += sizeof(uint32_t) + values[i].size();
  return size;
}

}  // namespace

PageFits::PageFits(const File& file, const Sibling& sibling, const PageInventory& inventory, bool force)
    : file_(file), model_(sibling.file), inventory_(inventory), force_(force) {
  std::map<std::array<uint32_t, 7>, uint32_t> firstOfKind;
  for (const SchemaNode* column : model_.schema().columns()) {
    const Codec codec = sibling.codecOf(column->firstColumn);
    const std::array<uint32_t, 7> kind{static_cast<uint32_t>(column->physical()),
                                       column->valueWidth(),
                                       column->maxDefinition,
                                       column->maxRepetition,
                                       static_cast<uint32_t>(codec),
                                       isText(*column),
                                       static_cast<uint32_t>(orderOf(*column))};
    codecs_.push_back(codec);
    kinds_.push_back(firstOfKind.try_emplace(kind, column->firstColumn).first->second);
  }
}

Fit PageFits::of(Work& work, uint32_t page, uint32_t column) {
  if (const FoundPage& found = inventory_.pages[page]; found.isDamaged) {
    const PageHeader& header = found.header;
    if (found.isDictionary()) return {.fits = true};
    // Only the levels would tell how many rows a version 1 page of a list holds.
    if (model_.schema().column(column).maxRepetition == 0) return {.rows = header.numValues, .fits = true};
    return {.rows = header.numRows, .fits = header.type == PageType::DataV2};
  }
  const uint64_t key = uint64_t{page} << 32 | kinds_[column];
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  Fit fit;
  try {
    fit = decode(work, page, kinds_[column]);
    rowsSpanPages |= fit.continuesRow;
  } catch (const Fault& fault) {
    if (fault.code == "unsupported-codec") throw;
    fit.isBroken = fault.code == "checksum-mismatch" || fault.code == "decompression" || fault.code == kZeroFill;
    if (!misfit || page >= misfit->page) misfit = {.page = page, .column = column};
  }
  known_.emplace(key, fit);
  work.checkpoint("Decoding pages", inventory_.pages[page].span.start, file_.source().size);
  return fit;
}

Fit PageFits::ofAnyColumn(Work& work, uint32_t page) {
  bool isBroken = false;
  for (uint32_t column = 0; column < kinds_.size(); ++column) {
    if (kinds_[column] != column) continue;
    const Fit fit = of(work, page, column);
    if (fit.fits) return fit;
    isBroken |= fit.isBroken;
  }
  return {.isBroken = isBroken};
}

ColumnProfile PageFits::profileOf(Work& work, uint32_t page, uint32_t column) {
  if (inventory_.pages[page].isDamaged) return {};
  decode(work, page, column);
  return {model_.schema().column(column), decoded_};
}

Fault PageFits::faultOf(Work& work, uint32_t page, uint32_t column) try {
  decode(work, page, column);
  return {};
} catch (Fault& fault) {
  return fault;
}

Fit PageFits::decode(Work& work, uint32_t index, uint32_t column) {
  const FoundPage& found = inventory_.pages[index];
  const SchemaNode& leaf = model_.schema().column(column);
  if (leaf.valueWidth() != 0 && found.boundSize.value_or(leaf.valueWidth()) != leaf.valueWidth()) {
    throwMisfit(format("its statistics have bounds of {}", plural(*found.boundSize, "byte")));
  }
  const uint64_t start = inventory_.pages[found.dictionary.value_or(0)].span.start;
  if (!trial_ || trial_->chunk.column != &leaf || trial_->chunk.span.start != start) {
    Chunk chunk = file_.unlistedPages();
    chunk.column = &leaf;
    chunk.codec = codecs_[column];
    chunk.span = {start, file_.source().size};
    trial_.emplace(file_, std::move(chunk));
  }
  if (found.isDictionary()) {
    const std::shared_ptr<const DecodedPage>& dictionary = trial_->decoder.dictionary(work);
    if (!dictionary) throwMisfit("it is no dictionary");
    requireExact(found, leaf, *dictionary);
    requireNoZeroFill(found, codecs_[column], *dictionary);
    return {.fits = true};
  }
  const Page page{.at = {.offset = found.span.start, .position = index, .ordinal = index, .rowsKnown = false},
                  .span = found.span,
                  .bodyStart = found.span.end - found.header.storedSize,
                  .header = found.header};
  trial_->decoder.decode(work, page, decoded_);
  requireExact(found, leaf, decoded_);
  requireNoZeroFill(found, codecs_[column], decoded_);
  const bool continues = decoded_.slots > 0 && decoded_.repetition.data != nullptr && decoded_.repetition.data[0] != 0;
  return {.rows = decoded_.rowsBegun(), .fits = true, .continuesRow = continues};
}

void PageFits::requireNoZeroFill(const FoundPage& page, Codec codec, const DecodedPage& decoded) {
  std::string fill = describeZeroFill(decoded.body, page.header, codec);
  if (fill.empty()) return;
  if (!force_) throwDamaged(kZeroFill, std::move(fill));
  zeroFill = std::move(fill);
}

/// A reader ignores what it has no use for. Here every detail helps to tell columns apart.
void PageFits::requireExact(const FoundPage& page, const SchemaNode& column, const DecodedPage& decoded) const {
  const PageHeader& header = page.header;
  const uint64_t size = sizeOfValues(page, column, decoded.values).value_or(decoded.valueBytes);
  // A footer that was cut off does not name its writer.
  const Writer& writer = model_.writer();
  const bool isPadded = (writer.name().empty() || writer.has(WriterBug::PaddedValues)) &&
                        size + kFastparquetPadding == decoded.valueBytes;
  if (size != decoded.valueBytes && !isPadded) {
    throwMisfit(format("its {} would take {}, not {}", plural(decoded.values.count, "value"), plural(size, "byte"),
                       grouped(decoded.valueBytes)));
  }
  if (decoded.compressed.empty() && header.storedSize != header.uncompressedSize) throwMisfit("it is compressed");
  if (header.type == PageType::DataV2 && !miscountsVersion2Pages(model_) &&
      (header.numRows != decoded.rowsBegun() ||
       (column.maxRepetition == 0 && header.numNulls != decoded.slots - decoded.values.count))) {
    throwMisfit("its header counts other rows or nulls");
  }
  // This is what tells an INT64 from a DOUBLE, where anything does.
  if (const Order order = orderOf(column); page.boundSize && order >= Order::Int32 && order <= Order::Double) {
    const auto [min, max, nans] = extremesOf(order, decoded.values);
    if (min && (compare(order, *min, page.min) < 0 || compare(order, *max, page.max) > 0)) {
      throwMisfit("its values would lie outside its own statistics");
    }
  }
  const bool ownsValues = page.isDictionary() || !usesDictionary(header.encoding);
  if (ownsValues && isText(column) &&
      check::firstInvalidUtf8(decoded.values, page.isDictionary() || header.encoding == Encoding::Plain)) {
    throwMisfit("its values are not UTF-8");
  }
}

}  // namespace underlay::recover
