#include "read/survey.hpp"

#include "bytes/text.hpp"
#include "format/column_names.hpp"

namespace underlay {
namespace {

constexpr size_t kMostReports = 20;
/// Metadata asked for in one go. It is all held until it has been read.
constexpr uint64_t kBatchBytes = 8 << 20;
/// What a request itself weighs, so that tiny ones also fill a batch.
constexpr uint64_t kBytesOfNeed = 256;

}  // namespace

Query parseQuery(const Schema& schema, std::string_view columns, std::string_view where) {
  std::vector<const SchemaNode*> nodes = findNodes(schema, columns);
  Query query{{}, parseCondition(schema, where)};
  if (query.condition) {
    for (const Predicate& predicate : query.condition->predicates) nodes.push_back(predicate.column);
  }
  query.columns = columnsOf(nodes);
  return query;
}

Want blockWant(ChunkId chunk, Span bitset, uint64_t hash) {
  const uint64_t block = BloomProbe(hash, bitset.size() / kBloomBlockBytes).block;
  const uint64_t start = bitset.start + block * kBloomBlockBytes;
  return {{start, start + kBloomBlockBytes}, Want::Kind::BloomBlock, chunk, static_cast<uint32_t>(block)};
}

Survey::Survey(const File& file, Query query) : file_(file), query_(std::move(query)) {
  for (const Predicate& predicate : predicates()) keys_.push_back(bloomKeys(file, predicate));
  if (query_.condition) warnings_ = query_.condition->warnings;
}

std::span<const Predicate> Survey::predicates() const {
  return query_.condition ? query_.condition->predicates : std::span<const Predicate>();
}

void Survey::loadFooter() {
  Work& work = file_.source().work();
  while (groups_.size() < file_.rowGroups().size()) {
    const auto rowGroup = static_cast<uint32_t>(groups_.size());
    Group& group = groups_.emplace_back();
    group.chunks.reserve(query_.columns.size());
    for (const uint32_t column : query_.columns) {
      const Chunk chunk = file_.chunk({rowGroup, column});
      group.chunks.push_back(file_.bytesOf(chunk));
      const bool isLost = chunk.fault && (chunk.fault->kind == FaultKind::Damaged || chunk.span.empty());
      if (isLost && faults_.size() < kMostReports) faults_.push_back(*chunk.fault);
    }
    for (const Predicate& predicate : predicates()) {
      group.evidence.emplace_back().statisticsAllow =
          judgeChunk(file_, file_.chunk({rowGroup, predicate.column->firstColumn}), predicate).mayMatch;
    }
    work.checkpoint("Planning", groups_.size(), file_.rowGroups().size());
  }
}

RowRanges Survey::candidates(uint32_t rowGroup, Pruning prune) const {
  const uint64_t rows = file_.rowGroups()[rowGroup].numRows;
  if (!query_.condition) return RowRanges::all(rows);
  const auto rowsOf = [&](uint32_t predicate) {
    const Evidence& evidence = groups_[rowGroup].evidence[predicate];
    if ((prune.statistics && !evidence.statisticsAllow) || (prune.bloom && !evidence.filterAllows)) return RowRanges();
    return prune.pageIndex && evidence.pagesAllow ? *evidence.pagesAllow : RowRanges::all(rows);
  };
  return query_.condition->combine(rowsOf, query_.condition->root);
}

std::optional<Chunk> Survey::filteredChunk(uint32_t rowGroup, size_t predicate) const {
  if (keys_[predicate].empty()) return std::nullopt;
  Chunk chunk = file_.chunk({rowGroup, predicates()[predicate].column->firstColumn});
  if (chunk.fault || !chunk.bloomOffset || !file_.dataSpan().contains(*chunk.bloomOffset)) return std::nullopt;
  return chunk;
}

void Survey::wantPageIndex(uint32_t rowGroup, bool conditionFirst, std::vector<Want>& out) const {
  if (!query_.condition) return;
  const size_t before = out.size();
  bool hasBounds = false;
  for (const uint32_t column : query_.columns) {
    const Chunk chunk = file_.chunk({rowGroup, column});
    if (chunk.fault || !chunk.offsetIndex || !file_.dataSpan().contains(*chunk.offsetIndex)) continue;
    out.push_back({*chunk.offsetIndex, Want::Kind::OffsetIndex, chunk.id});
    if (!query_.condition->tests(column) || !chunk.columnIndex || !file_.dataSpan().contains(*chunk.columnIndex))
      continue;
    out.push_back({*chunk.columnIndex, Want::Kind::ColumnIndex, chunk.id});
    hasBounds = true;
  }
  if (!hasBounds && !conditionFirst) out.resize(before);
}

const OffsetIndex* Survey::offsetsOf(ChunkId id) const {
  const auto slot = static_cast<size_t>(std::ranges::lower_bound(query_.columns, id.column) - query_.columns.begin());
  const Group& group = groups_[id.rowGroup];
  return slot < group.offsets.size() && group.offsets[slot] ? &*group.offsets[slot] : nullptr;
}

void Survey::wantData(uint32_t rowGroup, size_t slot, bool byPage, const std::function<bool(Span)>& holdsWantedRows,
                      std::vector<Want>& out) const {
  const ChunkId id{rowGroup, query_.columns[slot]};
  const Span chunk = groups_[rowGroup].chunks[slot];
  const OffsetIndex* index = byPage ? offsetsOf(id) : nullptr;
  if (index == nullptr) {
    if (!chunk.empty()) out.push_back({chunk, Want::Kind::Chunk, id});
    return;
  }
  const std::vector<PageLocation>& pages = index->pages;
  if (pages[0].span.start > chunk.start)
    out.push_back({{chunk.start, pages[0].span.start}, Want::Kind::Dictionary, id});
  for (uint32_t page = 0; page < pages.size(); ++page) {
    const uint64_t end = page + 1 < pages.size() ? pages[page + 1].firstRow : file_.rowGroups()[rowGroup].numRows;
    if (holdsWantedRows({pages[page].firstRow, end})) out.push_back({pages[page].span, Want::Kind::Page, id, page});
  }
}

void Survey::gather(Part part, uint32_t rowGroup, std::vector<Want>& out) const {
  if (part == kPageIndex) return wantPageIndex(rowGroup, true, out);
  for (size_t predicate = 0; predicate < keys_.size(); ++predicate) {
    const std::optional<Chunk> chunk = filteredChunk(rowGroup, predicate);
    const std::optional<BloomFilter>& filter = groups_[rowGroup].evidence[predicate].filter;
    if (chunk && part == kFilterHeaders) out.push_back({bloomHeaderGuess(file_, *chunk)});
    if (!filter) continue;
    if (chunk->encrypted()) {
      out.push_back({filter->bitset});
    } else {
      for (const BloomKey& key : keys_[predicate]) out.push_back(blockWant(chunk->id, filter->bitset, key.hash));
    }
  }
}

void Survey::setAside(const Fault& fault) {
  if (warnings_.size() < kMostReports) warnings_.push_back("Not used for pruning: " + fault.message);
}

void Survey::readFilter(Part part, uint32_t rowGroup, size_t predicate) {
  const std::optional<Chunk> chunk = filteredChunk(rowGroup, predicate);
  Evidence& evidence = groups_[rowGroup].evidence[predicate];
  try {
    if (chunk && part == kFilterHeaders) {
      evidence.filter = loadBloomFilter(file_, *chunk);
      if (!evidence.filter->supported) evidence.filter.reset();
    } else if (evidence.filter) {
      const Held decrypted = chunk->encrypted() ? loadBloomBitset(file_, *chunk, *evidence.filter) : Held();
      evidence.filterAllows = std::ranges::any_of(keys_[predicate], [&](const BloomKey& key) {
        const BloomProbe probe(key.hash, evidence.filter->blockCount);
        if (chunk->encrypted()) return probe.mayBeIn(&decrypted.bytes[probe.block * kBloomBlockBytes]);
        const Span block = blockWant(chunk->id, evidence.filter->bitset, key.hash).span;
        return probe.mayBeIn(file_.source().require(block, Phase::Index, "a block of a Bloom filter").bytes.data());
      });
    }
  } catch (const Fault& fault) {
    evidence.filter.reset();
    setAside(fault);
  }
}

void Survey::readPageIndex(uint32_t rowGroup) {
  Group& group = groups_[rowGroup];
  group.offsets.assign(query_.columns.size(), std::nullopt);
  for (size_t slot = 0; slot < query_.columns.size(); ++slot) {
    const Chunk chunk = file_.chunk({rowGroup, query_.columns[slot]});
    if (chunk.fault || !chunk.offsetIndex) continue;
    try {
      std::optional<OffsetIndex> offsets = loadOffsetIndex(file_, chunk);
      if (!offsets->fits(chunk) || !file_.dataSpan().contains(chunk.span)) continue;
      const OffsetIndex& pages = *(group.offsets[slot] = std::move(offsets));
      const auto bounds = query_.condition->tests(chunk.id.column) ? loadColumnIndex(file_, chunk) : std::nullopt;
      if (!bounds || !doubtAbout(*chunk.column, *bounds, pages.pages.size()).empty()) continue;
      for (size_t at = 0; at < predicates().size(); ++at) {
        if (predicates()[at].column != chunk.column) continue;
        RowRanges& allowed = group.evidence[at].pagesAllow.emplace();
        for (size_t page = 0; page < pages.pages.size(); ++page) {
          const Span rows = pages.rowsOf(page, chunk);
          if (judgePage(file_, *bounds, page, rows.size(), predicates()[at]).mayMatch) allowed.append(rows);
        }
      }
    } catch (const Fault& fault) {
      setAside(fault);
    }
  }
}

void Survey::load(Part part, bool statistics, Span rowGroups) {
  if (!query_.condition) return;
  Source& source = file_.source();
  rowGroups = rowGroups.clippedTo({0, groups_.size()});
  for (auto next = static_cast<uint32_t>(rowGroups.start); next < rowGroups.end;) {
    std::vector<uint32_t> batch;
    Missing missing;
    for (uint64_t bytes = 0; next < rowGroups.end && bytes < kBatchBytes; ++next) {
      if ((groups_[next].loaded & part) != 0 || !isInQuestion(next, statistics)) continue;
      batch.push_back(next);
      std::vector<Want> wants;
      gather(part, next, wants);
      for (const Want& want : wants) {
        bytes += want.span.size() + kBytesOfNeed;
        if (want.span.size() > kBatchBytes || source.find(want.span)) continue;
        missing.needs.push_back(
            {want.span, Phase::Index,
             part == kPageIndex ? "the page index, to plan the read" : "a Bloom filter, to plan the read"});
      }
    }
    if (!missing.needs.empty()) throw std::move(missing);
    for (const uint32_t rowGroup : batch) {
      if (part == kPageIndex) readPageIndex(rowGroup);
      for (size_t predicate = 0; part != kPageIndex && predicate < keys_.size(); ++predicate)
        readFilter(part, rowGroup, predicate);
      groups_[rowGroup].loaded |= part;
    }
    if (!batch.empty()) source.work().checkpoint("Reading indexes", next, groups_.size());
  }
}

void Survey::load(Pruning prune, Span rowGroups) {
  loadFooter();
  NeedsGatherer needs;
  if (prune.bloom) {
    needs.attempt([&] {
      load(kFilterHeaders, prune.statistics, rowGroups);
      load(kFilterBlocks, prune.statistics, rowGroups);
    });
  }
  if (prune.pageIndex) needs.attempt([&] { load(kPageIndex, prune.statistics, rowGroups); });
  needs.finish();
}

}  // namespace underlay
