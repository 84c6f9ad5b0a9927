#include "prune/pruning_state.hpp"

#include "format/column_names.hpp"
#include "format/row_count.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr size_t kMaxReports = 20;
/// Metadata asked for in one go. It all stays in memory until it has been read.
constexpr uint64_t kBatchBytes = 8 << 20;
/// What each request counts for beyond its size, so that many tiny ones also fill a batch.
constexpr uint64_t kBytesOfMissingRange = 256;

}  // namespace

Query parseQuery(const Schema& schema, std::string_view columns, std::string_view where) {
  Query query;
  std::vector<const SchemaNode*> nodes = findNodes(schema, columns, &query.warnings);
  query.condition = parseCondition(schema, where);
  if (query.condition) {
    for (const Predicate& predicate : query.condition->predicates) nodes.push_back(predicate.column);
  }
  query.columns = columnsOf(nodes);
  return query;
}

RequestedRange blockRange(ChunkId chunk, Span bitset, uint64_t hash) {
  const uint64_t block = BloomProbe(hash, bitset.size() / kBloomBlockBytes).block;
  const uint64_t start = bitset.start + block * kBloomBlockBytes;
  return {{start, start + kBloomBlockBytes}, RequestedRange::Kind::BloomBlock, chunk, static_cast<uint32_t>(block)};
}

PruningState::PruningState(const File& file, Query query) : file_(file), query_(std::move(query)) {
  for (const Predicate& predicate : predicates()) keys_.push_back(bloomKeys(predicate));
  noteFault(fileCountFault(file));
  if (query_.condition) warnings_ = query_.condition->warnings;
  for (const std::string& warning : query_.warnings) warn(warning);
}

std::span<const Predicate> PruningState::predicates() const {
  return query_.condition ? query_.condition->predicates : std::span<const Predicate>();
}

void PruningState::loadFooter(Work& work) {
  while (groups_.size() < file_.rowGroups().size()) {
    const auto rowGroup = static_cast<uint32_t>(groups_.size());
    Group& group = groups_.emplace_back();
    group.chunks.reserve(query_.columns.size());
    for (const uint32_t column : query_.columns) {
      const Chunk chunk = file_.chunk({rowGroup, column});
      group.chunks.push_back(file_.bytesOf(chunk));
      const bool isLost = chunk.fault && (chunk.fault->kind == FaultKind::Damaged || chunk.span.empty());
      noteFault(isLost ? *chunk.fault : rowGroupCountFault(file_, chunk));
    }
    judgeStatistics(rowGroup);
    work.spend(kEffortOfChunk * (query_.columns.size() + predicates().size()));
    work.checkpoint("Planning", groups_.size(), file_.rowGroups().size());
  }
}

void PruningState::judgeStatistics(uint32_t rowGroup) {
  std::vector<Evidence>& evidence = groups_[rowGroup].evidence;
  std::vector<size_t> risky;
  std::string_view risk;
  for (const Predicate& predicate : predicates()) {
    const Chunk chunk = file_.chunk({rowGroup, predicate.column->firstColumn});
    const Verdict verdict = judgeChunk(file_, chunk, predicate, query_.rules);
    if (verdict.bounds.nans > 0 && enginesMayDifferOnNan(file_, chunk, predicate)) warn(predicate.nanWarning("holds"));
    if (!verdict.risk.empty()) {
      risky.push_back(evidence.size());
      risk = verdict.risk;
    }
    evidence.emplace_back().statisticsAllow = verdict.mayMatch || !verdict.risk.empty();
  }
  // An engine's risk matters only where nothing safe rules the row group out too.
  const bool wouldBeRead = !risky.empty() && isInQuestion(rowGroup, true);
  for (const size_t predicate : risky) evidence[predicate].statisticsAllow = false;
  if (wouldBeRead && !isInQuestion(rowGroup, true)) warn(riskWarning(risk));
}

void PruningState::warn(std::string warning) {
  if (std::ranges::find(warnings_, warning) == warnings_.end()) warnings_.push_back(std::move(warning));
}

RowRanges PruningState::candidates(uint32_t rowGroup, Pruning prune) const {
  const uint64_t rows = file_.rowGroups()[rowGroup].numRows;
  if (!query_.condition) return RowRanges::all(query_.whyNoRowMatches ? 0 : rows);
  const auto rowsOf = [&](uint32_t predicate) {
    const Evidence& evidence = groups_[rowGroup].evidence[predicate];
    if ((prune.statistics && !evidence.statisticsAllow) || (prune.bloom && !evidence.filterAllows)) return RowRanges();
    return prune.pageIndex && evidence.pagesAllow && whyPageIndexIsIgnored_.empty() ? *evidence.pagesAllow
                                                                                    : RowRanges::all(rows);
  };
  return query_.condition->combine(rowsOf, query_.condition->root);
}

std::optional<Chunk> PruningState::filteredChunk(uint32_t rowGroup, size_t predicate) const {
  if (keys_[predicate].empty()) return std::nullopt;
  Chunk chunk = file_.chunk({rowGroup, predicates()[predicate].column->firstColumn});
  if (chunk.fault || !chunk.bloomOffset || !file_.dataSpan().contains(*chunk.bloomOffset)) return std::nullopt;
  if (query_.rules == PruningRules::Cautious && isNarrowInteger(*chunk.column)) {
    // A filter hashes values as they are stored, so it can be asked only if bounds show that none is out of range.
    const Bounds bounds = judgeChunk(file_, chunk, predicates()[predicate]).bounds;
    if (!bounds.min || !bounds.max) return std::nullopt;
  }
  return chunk;
}

void PruningState::requestPageIndex(uint32_t rowGroup, bool conditionFirst, std::vector<RequestedRange>& out) const {
  if (!query_.condition) return;
  const size_t before = out.size();
  bool hasBounds = false;
  for (const uint32_t column : query_.columns) {
    const Chunk chunk = file_.chunk({rowGroup, column});
    if (chunk.fault || !chunk.offsetIndex || !file_.dataSpan().contains(*chunk.offsetIndex)) continue;
    out.push_back({*chunk.offsetIndex, RequestedRange::Kind::OffsetIndex, chunk.id});
    if (!query_.condition->usesColumn(column) || !chunk.columnIndex || !file_.dataSpan().contains(*chunk.columnIndex))
      continue;
    out.push_back({*chunk.columnIndex, RequestedRange::Kind::ColumnIndex, chunk.id});
    hasBounds = true;
  }
  if (!hasBounds && !conditionFirst) out.resize(before);
}

const PageIndex* PruningState::pageIndexOf(ChunkId id) const {
  const auto slot = static_cast<size_t>(std::ranges::lower_bound(query_.columns, id.column) - query_.columns.begin());
  const Group& group = groups_[id.rowGroup];
  return slot < group.indexes.size() && group.indexes[slot].offsets ? &group.indexes[slot] : nullptr;
}

void PruningState::ignorePageIndex(std::string why) {
  warnings_.push_back(why + ". The page index is not used for the rest of this query.");
  whyPageIndexIsIgnored_ = std::move(why);
}

void PruningState::requestData(uint32_t rowGroup, size_t slot, bool byPage,
                               const std::function<bool(Span)>& hasSelectedRows,
                               std::vector<RequestedRange>& out) const {
  const ChunkId id{rowGroup, query_.columns[slot]};
  const Span chunk = groups_[rowGroup].chunks[slot];
  const PageIndex* index = byPage && whyPageIndexIsIgnored_.empty() ? pageIndexOf(id) : nullptr;
  if (index == nullptr) {
    if (!chunk.empty()) out.push_back({chunk, RequestedRange::Kind::Chunk, id});
    return;
  }
  const std::vector<PageLocation>& pages = index->offsets->pages;
  if (pages[0].span.start > chunk.start)
    out.push_back({{chunk.start, pages[0].span.start}, RequestedRange::Kind::Dictionary, id});
  for (uint32_t page = 0; page < pages.size(); ++page) {
    const uint64_t end = page + 1 < pages.size() ? pages[page + 1].firstRow : file_.rowGroups()[rowGroup].numRows;
    if (hasSelectedRows({pages[page].firstRow, end}))
      out.push_back({pages[page].span, RequestedRange::Kind::Page, id, page});
  }
}

void PruningState::requestOtherColumns(uint32_t rowGroup, bool byPage, const std::function<bool(Span)>& hasSelectedRows,
                                       std::vector<RequestedRange>& out) const {
  for (size_t slot = 0; slot < query_.columns.size(); ++slot) {
    if (!query_.condition->usesColumn(query_.columns[slot])) requestData(rowGroup, slot, byPage, hasSelectedRows, out);
  }
}

void PruningState::gather(Part part, uint32_t rowGroup, std::vector<RequestedRange>& out) const {
  if (part == kPageIndex) return requestPageIndex(rowGroup, true, out);
  for (size_t predicate = 0; predicate < keys_.size(); ++predicate) {
    const std::optional<Chunk> chunk = filteredChunk(rowGroup, predicate);
    const std::optional<BloomFilter>& filter = groups_[rowGroup].evidence[predicate].filter;
    if (chunk && part == kFilterHeaders) out.push_back({bloomHeaderGuess(file_, *chunk)});
    if (!filter) continue;
    if (chunk->encrypted()) {
      out.push_back({filter->bitset});
    } else {
      for (const BloomKey& key : keys_[predicate]) out.push_back(blockRange(chunk->id, filter->bitset, key.hash));
    }
  }
}

void PruningState::warnIgnored(std::string message) {
  if (warnings_.size() < kMaxReports) warn(std::move(message));
}

void PruningState::noteFault(const std::optional<Fault>& fault) {
  if (fault && faults_.size() < kMaxReports) faults_.push_back(*fault);
}

void PruningState::readFilter(Work& work, Part part, uint32_t rowGroup, size_t predicate) {
  const std::optional<Chunk> chunk = filteredChunk(rowGroup, predicate);
  Evidence& evidence = groups_[rowGroup].evidence[predicate];
  try {
    if (chunk && part == kFilterHeaders) {
      evidence.filter = loadBloomFilter(work, file_, *chunk);
      if (!evidence.filter->supported) evidence.filter.reset();
    } else if (evidence.filter) {
      const CachedBytes decrypted =
          chunk->encrypted() ? loadBloomBitset(work, file_, *chunk, *evidence.filter) : CachedBytes();
      evidence.filterAllows = std::ranges::any_of(keys_[predicate], [&](const BloomKey& key) {
        const BloomProbe probe(key.hash, evidence.filter->blockCount);
        if (chunk->encrypted()) return probe.mayBeIn(&decrypted.bytes[probe.block * kBloomBlockBytes]);
        const Span block = blockRange(chunk->id, evidence.filter->bitset, key.hash).span;
        return probe.mayBeIn(
            work.require(file_.source(), block, Phase::Index, "a block of a Bloom filter").bytes.data());
      });
    }
  } catch (const Fault& fault) {
    evidence.filter.reset();
    warnIgnored("Not used for pruning: " + fault.message);
  }
}

void PruningState::readPageIndex(Work& work, uint32_t rowGroup) {
  Group& group = groups_[rowGroup];
  group.indexes.resize(query_.columns.size());
  for (size_t slot = 0; slot < query_.columns.size(); ++slot) {
    const Chunk chunk = file_.chunk({rowGroup, query_.columns[slot]});
    PageIndex& index = group.indexes[slot] =
        loadPageIndex(work, file_, chunk, query_.condition->usesColumn(chunk.id.column));
    if (!index.whyIgnored.empty()) warnIgnored(index.whyIgnored);
    bool rulesOutRows = false;
    for (size_t at = 0; index.bounds && at < predicates().size(); ++at) {
      if (predicates()[at].column != chunk.column) continue;
      RowRanges& allowed = group.evidence[at].pagesAllow.emplace();
      for (size_t page = 0; page < index.offsets->pages.size(); ++page) {
        const Predicate& predicate = predicates()[at];
        const Verdict verdict = index.judge(file_, chunk, page, predicate, query_.rules);
        if (verdict.mayMatch) allowed.append(index.offsets->rowsOf(page, chunk));
        if (!verdict.risk.empty()) warn(riskWarning(verdict.risk));
        // DuckDB does not skip pages, so it would meet a NaN in one that is skipped here.
        if (!verdict.mayMatch && predicate.nanOrderMatters && verdict.bounds.min && verdict.bounds.nans != 0) {
          warn(predicate.nanWarning("may hold"));
        }
      }
      rulesOutRows |= allowed.count() < chunk.numRows;
    }
    // The bounds are kept to be compared with the pages that are read, which matters only if others are skipped.
    if (!rulesOutRows) index.bounds.reset();
  }
}

void PruningState::load(Work& work, Part part, bool statistics, Span rowGroups) {
  if (!query_.condition) return;
  const Source& source = file_.source();
  rowGroups = rowGroups.clippedTo({0, groups_.size()});
  for (auto next = static_cast<uint32_t>(rowGroups.start); next < rowGroups.end;) {
    std::vector<uint32_t> batch;
    Missing missing;
    for (uint64_t bytes = 0; next < rowGroups.end && bytes < kBatchBytes; ++next) {
      if ((groups_[next].loaded & part) != 0 || !isInQuestion(next, statistics)) continue;
      batch.push_back(next);
      std::vector<RequestedRange> requested;
      gather(part, next, requested);
      for (const RequestedRange& range : requested) {
        bytes += range.span.size() + kBytesOfMissingRange;
        if (range.span.size() > kBatchBytes || work.find(source, range.span)) continue;
        missing.ranges.push_back(
            {range.span, Phase::Index,
             part == kPageIndex ? "the page index, to plan the read" : "a Bloom filter, to plan the read", source.id});
      }
    }
    if (!missing.ranges.empty()) throw std::move(missing);
    for (const uint32_t rowGroup : batch) {
      if (part == kPageIndex) readPageIndex(work, rowGroup);
      for (size_t predicate = 0; part != kPageIndex && predicate < keys_.size(); ++predicate)
        readFilter(work, part, rowGroup, predicate);
      groups_[rowGroup].loaded |= part;
      work.spend(kEffortOfChunk * query_.columns.size());
    }
    if (!batch.empty()) work.checkpoint("Reading indexes", next, groups_.size());
  }
}

void PruningState::load(Work& work, Pruning prune, Span rowGroups) {
  loadFooter(work);
  MissingRangeCollector ranges;
  if (prune.bloom) {
    ranges.attempt([&] {
      load(work, kFilterHeaders, prune.statistics, rowGroups);
      load(work, kFilterBlocks, prune.statistics, rowGroups);
    });
  }
  if (prune.pageIndex) ranges.attempt([&] { load(work, kPageIndex, prune.statistics, rowGroups); });
  ranges.finish();
}

}  // namespace underlay
