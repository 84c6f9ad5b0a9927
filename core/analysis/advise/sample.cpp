#include "analysis/advise/sample.hpp"

#include <bit>

#include "prune/bloom_fill.hpp"

namespace underlay::advise {
namespace {

constexpr size_t kLocalColumns = 64;
constexpr size_t kRemoteColumns = 16;
constexpr uint64_t kLocalBudget = 32 << 20;
/// A twentieth of a remote file is sampled, within these limits. The upper one is below the size that needs confirming.
constexpr uint64_t kMinRemoteBudget = 256 << 10;
constexpr uint64_t kMaxRemoteBudget = 3'000'000;
constexpr uint64_t kLargestPage = 32 << 20;
constexpr uint32_t kMaxPageSlots = 1 << 22;
constexpr uint32_t kMaxHeaders = 16;
constexpr uint64_t kFilterBytes = 16 << 10;

bool fellBack(const Chunk& chunk) {
  return (chunk.dataEncodings & kDictionaryEncodings) != 0 && (chunk.dataEncodings & ~kDictionaryEncodings) != 0;
}

/// Whether a row with this value, or this null, may match whatever its other columns hold.
bool mayPass(const Condition& condition, const Condition::Node& node, const SchemaNode* column,
             std::optional<Bytes> value) {
  if (node.kind == Condition::Node::Kind::Leaf) {
    const Predicate& predicate = condition.predicates[node.predicate];
    return predicate.column != column || (value ? predicate.accepts(*value) : predicate.acceptsNull);
  }
  const bool decisive = node.kind == Condition::Node::Kind::Or;
  for (const Condition::Node& part : node.parts) {
    if (mayPass(condition, part, column, value) == decisive) return decisive;
  }
  return !decisive;
}

}  // namespace

Sampler::Sampler(const File& file, const FooterTotals& totals, const Condition* condition)
    : file_(file), totals_(totals), condition_(condition) {
  const Source& source = file.source();
  budget_ = source.remote ? std::clamp(source.size / 20, kMinRemoteBudget, kMaxRemoteBudget) : kLocalBudget;
  std::vector<uint64_t> priorities;
  for (uint32_t column = 0; column < totals.columns().size(); ++column) {
    priorities.push_back(totals.columns()[column].maxValues > 0 ? totals.sizes().columns[column].stored() : 0);
  }
  if (condition != nullptr) {
    for (const uint32_t column : condition->columns) priorities[column] += priorities[column] > 0 ? source.size : 0;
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
    sample.type = probe.chunk.type;
    sample.chunkSlots = totals.columns()[column].maxValues;
    sample.chunkStored = file.bytesOf(probe.chunk).size();
  }
}

void Sampler::readHeaders(Work& work, Probe& probe, ColumnSample& sample) const {
  ColumnSample::Dictionary& dictionary = sample.dictionary;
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
    if (page.role == Page::Role::Dictionary)
      dictionary = {header.numValues, page.body().size(), header.uncompressedSize};
    if (page.role != Page::Role::Data) continue;
    probe.page = page;
    sample.pagePath = page.path(probe.chunk);
    sample.encoding = header.encoding;
    sample.headerBytes = page.bodyStart - page.span.start;
    sample.headerStatistics = header.statistics.size();
    sample.pageSlots = header.numValues;
    sample.pageUncompressed = header.uncompressedSize;
    if (!fellBack(probe.chunk) || !usesDictionary(header.encoding)) return;
    ++dictionary.pages;
    dictionary.slots += header.numValues;
    dictionary.indexBytes += page.body().size();
  }
  dictionary.pages = dictionary.slots = dictionary.indexBytes = 0;
}

void Sampler::readValues(Work& work, Probe& probe, ColumnSample& sample) {
  const Page& page = probe.page;
  if (sample.pageSlots == 0 || sample.pageSlots > kMaxPageSlots || probe.chunk.type == PhysicalType::Boolean) return;
  if (std::max(sample.pageUncompressed, sample.dictionary.uncompressed) > kLargestPage) return;
  const uint64_t cost = page.body().size() + (usesDictionary(sample.encoding) ? sample.dictionary.stored : 0);
  if (!probe.paid) {
    if (cost > budget_) return;
    budget_ -= cost;
    probe.paid = true;
  }
  PageWalker walker(file_, probe.chunk);
  PageDecoder decoder(file_, probe.chunk, walker);
  DecodedPage decoded;
  walker.body(work, page);
  decoder.decode(work, page, decoded);
  sample.levelBytes = uint64_t{decoded.repetitionBytes} + decoded.definitionBytes;
  sample.values = traitsOf(*probe.chunk.column, decoded.values);
  sample.presentShare = static_cast<double>(decoded.values.count) / decoded.slots;
  if (condition_ == nullptr || !condition_->usesColumn(sample.chunk.column)) return;
  const auto passes = [&](std::optional<Bytes> value) {
    return mayPass(*condition_, condition_->root, probe.chunk.column, value);
  };
  double passing = 0;
  for (size_t at = 0; at < sample.values.count; ++at) passing += passes(decoded.values[at]) ? 1 : 0;
  sample.passingShare =
      sample.presentShare * passing / static_cast<double>(std::max<uint64_t>(sample.values.count, 1)) +
      (passes(std::nullopt) ? 1 - sample.presentShare : 0);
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
    if (probe.stage == Stage::Values) readValues(work, probe, sample);
    if (probe.stage == Stage::Filter) readFilter(work, probe.chunk, sample.filter);
  } catch (const Fault& fault) {
    // What was counted before the damage would mislead.
    if (probe.stage == Stage::Headers) sample.pageSlots = 0;
    work.warnings.push_back(fault.message);
  }
  probe.stage = static_cast<Stage>(static_cast<int>(probe.stage) + 1);
}

const std::vector<ColumnSample>& Sampler::complete(Work& work) {
  // One stage at a time for all columns, so that they share round trips and the largest get the budget first.
  for (const Stage stage : {Stage::Headers, Stage::Values, Stage::Filter}) {
    MissingRangeCollector ranges;
    for (size_t at = 0; at < probes_.size(); ++at) {
      if (probes_[at].stage == stage) ranges.attempt([&] { advance(work, probes_[at], samples_[at]); });
    }
    ranges.finish();
  }
  return samples_;
}

std::vector<uint32_t> Sampler::unseen() const {
  std::vector<uint32_t> columns;
  for (const ColumnSample& sample : samples_) {
    const uint32_t column = sample.chunk.column;
    const bool matters = totals_.columns()[column].stored >= file_.source().size / 50;
    if (matters && sample.presentShare < 0 && sample.type != PhysicalType::Boolean) {
      columns.push_back(column);
    }
  }
  return columns;
}

}  // namespace underlay::advise
