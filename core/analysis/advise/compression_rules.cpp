// Advice on a codec that the footer's sizes show to do nothing.

#include "analysis/advise/remedies.hpp"
#include "text/format.hpp"

namespace underlay::advise {

void adviseOnCompression(Review& review) {
  Columns columns;
  uint64_t stored = 0;
  uint64_t uncompressed = 0;
  bool costly = false;
  for (uint32_t index = 0; index < review.totals.columns().size(); ++index) {
    const ColumnTotals& column = review.column(index);
    if (!column.compressed() || column.stored < column.uncompressed - column.uncompressed / 50) continue;
    // Indices are packed already, tiny pages cannot shrink, and either costs little to pass through a codec.
    const uint64_t dictionary = review.totals.sizes().columns[index][SizePart::Dictionary].stored;
    const bool mostlyIndices = column.withDictionary > column.fellBack && dictionary < column.stored / 2;
    if (mostlyIndices || column.stored < 16'000 * uint64_t{column.chunks}) continue;
    columns.push_back(index);
    stored += column.stored;
    uncompressed += column.uncompressed;
    costly |= column.uses(Codec::Gzip) || column.uses(Codec::Brotli) || column.uses(Codec::Zstd);
  }
  // Snappy and LZ4 pass over such bytes at nearly the speed of a copy.
  if (stored < 500'000 || review.share(stored) < (costly ? 0.5 : 0.9)) return;
  Advice& advice =
      review.add("useless-compression", "Compression gains nothing",
                 format("In {}, {} of pages are stored in {}. Every write and read still pays for the codec.",
                        review.namesOf(columns), byteSize(uncompressed), byteSize(stored)),
                 0.05);
  for (const uint32_t index : std::span(columns).first(std::min(columns.size(), kMaxEvidence))) {
    const ColumnTotals& column = review.column(index);
    advice.evidence.push_back({format("{}: {} turns {} into {}", review.nameOf(index), codecNames(column.codecs),
                                      plural(column.uncompressed, "byte"), grouped(column.stored)),
                               review.metadataField(index, "total_compressed_size")});
  }
  advice.remedies = remedies::noCompression(review, columns);
  review.wishes.uncompressed = columns;
  advice.columns = std::move(columns);
}

}  // namespace underlay::advise
