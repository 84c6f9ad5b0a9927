#include "analysis/advise/sample.hpp"

#include "prune/bloom_fill.hpp"

namespace underlay::advise {
namespace {

constexpr size_t kLocalColumns = 64;
constexpr size_t kRemoteColumns = 16;
constexpr uint32_t kMaxHeaders = 16;
constexpr uint64_t kFilterBytes = 16 << 10;

bool fellBack(const Chunk& chunk) {
  return (chunk.dataEncodings & kDictionaryEncodings) != 0 && (chunk.dataEncodings & ~kDictionaryEncodings) != 0;
}

}  // namespace

Sampler::Sampler(const File& file, const FooterTotals& totals) : file_(file) {
  const Source& source = file.source();
  std::vector<uint64_t> priorities;
  for (uint32_t column = 0; column < totals.columns().size(); ++column) {
    priorities.push_back(totals.columns()[column].maxValues > 0 ? totals.sizes().columns[column].stored() : 0);
  }
  while (probes_.size() < (source.remote ? kRemoteColumns : kLocalColumns)) {
    const auto largest = std::ranges::max_element(priorities);
    if (largest == priorities.end() || *largest == 0) break;
    *largest = 0;
    const auto column = static_cast<uint32_t>(largest - priorities.begin());
    Probe& probe = probes_.emplace_back();
    probe.chunk = file.chunk({totals.columns()[column].fullestGroup, column});
    probe.next = {probe.chunk.span.start};
    if (probe.chunk.fault) probe.stage = Stage::Done;
    ColumnSample& sample = samples_.emplace_back();
    sample.chunk = probe.chunk.id;
    sample.chunkSlots = totals.columns()[column].maxValues;
  }
}

void Sampler::readHeaders(Work& work, Probe& probe, ColumnSample& sample) const {
  while (probe.next.position < kMaxHeaders) {
    // A new walker for each header, since one that has met small pages reads ahead.
    if (!probe.walker) probe.walker.emplace(file_, probe.chunk).state = probe.next;
    Page page;
    if (!probe.walker->peek(work, page)) break;
    if (page.fault) throw Fault(*page.fault);
    if (!page.sound()) break;
    probe.walker->advance(work, page);
    probe.next = probe.walker->state;
    probe.walker.reset();
    const PageHeader& header = page.header;
    if (page.role == Page::Role::Dictionary) sample.dictionaryEntries = header.numValues;
    if (page.role != Page::Role::Data) continue;
    sample.isVersion2 = header.type == PageType::DataV2;
    sample.hasChecksum = header.crc.has_value();
    sample.pagePath = page.path(probe.chunk);
    sample.encoding = header.encoding;
    sample.headerBytes = page.bodyStart - page.span.start;
    sample.headerStatistics = header.statistics.size();
    sample.pageSlots = header.numValues;
    sample.pageUncompressed = header.uncompressedSize;
    if (!fellBack(probe.chunk) || !usesDictionary(header.encoding)) return;
  }
}

void Sampler::readFilter(Work& work, const Chunk& chunk, ColumnSample::Filter& out) const {
  // An encrypted bitset can only be decrypted whole.
  if (chunk.encrypted()) return;
  const std::optional<BloomFilter> filter = loadBloomFilter(work, file_, chunk);
  if (!filter || !filter->supported) return;
  // Hashes spread values evenly, so the first blocks are representative.
  const Span start = Span{filter->bitset.start, filter->bitset.start + kFilterBytes}.clippedTo(filter->bitset);
  const CachedBytes cached =
      work.require(file_.source(), start, Phase::Index, "some blocks of the Bloom filter of " + chunk.name());
  out = {filter->bitset.size(), start.size() * 8};
  const BloomFill fill = measureBloomFill(cached.bytes);
  out.bitsSet = fill.bitsSet;
  out.falsePositives = fill.falsePositiveRate;
}

void Sampler::advance(Work& work, Probe& probe, ColumnSample& sample) {
  try {
    if (probe.stage == Stage::Headers) readHeaders(work, probe, sample);
    if (probe.stage == Stage::Filter) readFilter(work, probe.chunk, sample.filter);
  } catch (const Fault& fault) {
    // What was counted before the damage would mislead.
    if (probe.stage == Stage::Headers) sample.pageSlots = 0;
    work.warnings.push_back(fault.message);
  }
  probe.stage = static_cast<Stage>(static_cast<int>(probe.stage) + 1);
}

const std::vector<ColumnSample>& Sampler::complete(Work& work) {
  // One stage at a time for all columns, so that they share round trips.
  for (const Stage stage : {Stage::Headers, Stage::Filter}) {
    MissingRangeCollector ranges;
    for (size_t at = 0; at < probes_.size(); ++at) {
      if (probes_[at].stage == stage) ranges.attempt([&] { advance(work, probes_[at], samples_[at]); });
    }
    ranges.finish();
  }
  return samples_;
}

}  // namespace underlay::advise
