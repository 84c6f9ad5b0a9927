#include "prune/explanation.hpp"

#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint64_t kBloomSampleBytes = 16 << 10;

const char* whyReadAnyway(bool switchedOn) {
  return switchedOn ? "another part of the condition may match" : "this kind of pruning is switched off";
}

}  // namespace

PruningExplanation::PruningExplanation(Work& work, PruningState& state, size_t predicate, Pruning prune)
    : state_(state),
      file_(state.file()),
      index_(predicate),
      predicate_(state.query().condition->predicates[predicate]),
      prune_(prune) {
  state.load(work, prune);
}

PruningOutcome PruningExplanation::outcomeOf(const Chunk& chunk) const {
  const uint32_t rowGroup = chunk.id.rowGroup;
  const Verdict verdict = judgeChunk(file_, chunk, predicate_, state_.query().rules);
  PruningOutcome out{.bounds = verdict.bounds,
                     .rows = chunk.numRows,
                     .keptRows = state_.candidates(rowGroup, prune_).count(),
                     .why = std::string(verdict.why),
                     .node = chunk.metadataPath() + (chunk.statistics.empty() ? "" : "/statistics")};
  if (out.keptRows > 0) {
    if (!verdict.mayMatch) out.why = whyReadAnyway(prune_.statistics);
    if (out.keptRows < out.rows) {
      out.why = format("the page index leaves {} of its {}", grouped(out.keptRows), plural(out.rows, "row"));
    }
  } else if (out.rows == 0) {
    out.why = "it has no rows";
  } else if (!state_.isInQuestion(rowGroup, prune_.statistics)) {
    out.by = "statistics";
    if (verdict.mayMatch) out.why = "another part of the condition rules it out";
  } else {
    const PruningState::Evidence& evidence = state_.groups()[rowGroup].evidence[index_];
    const bool byBloom = state_.candidates(rowGroup, {prune_.statistics, prune_.bloom, false}).empty();
    out.by = byBloom ? "bloom" : "page-index";
    out.why = "the condition's other parts rule it out";
    if (byBloom ? !evidence.filterAllows : evidence.pagesAllow && evidence.pagesAllow->empty()) {
      out.why = byBloom ? "its filter says definitely not" : "no page's bounds allow a match";
      out.node = byBloom ? paths::bloomFilter(chunk.id) : paths::columnIndex(chunk.id);
    }
  }
  return out;
}

PruningOutcomes PruningExplanation::rowGroups() const {
  PruningOutcomes out;
  for (uint32_t rowGroup = 0; rowGroup < rowGroupCount(); ++rowGroup) {
    const Chunk chunk = file_.chunk({rowGroup, predicate_.column->firstColumn});
    out.items.push_back(outcomeOf(chunk));
    if (chunk.decryptedMetadata.owner) out.owners.push_back(chunk.decryptedMetadata.owner);
  }
  return out;
}

PruningOutcomes PruningExplanation::pages(Work& work, uint32_t rowGroup) const {
  const Chunk chunk = file_.chunk({rowGroup, predicate_.column->firstColumn});
  const PageIndex index = loadPageIndex(work, file_, chunk, true);
  if (!index.whyIgnored.empty()) return {.whyUnreliable = index.whyIgnored};
  if (!state_.whyPageIndexIsIgnored().empty()) return {.whyUnreliable = state_.whyPageIndexIsIgnored()};
  if (!index.bounds) return {.whyUnreliable = "this chunk has no page index that can be used"};
  PruningOutcomes out{.owners = {index.bounds->cached.owner}};
  const RowRanges candidates = state_.candidates(rowGroup, prune_);
  for (size_t page = 0; page < index.offsets->pages.size(); ++page) {
    const Span rows = index.offsets->rowsOf(page, chunk);
    const Verdict verdict = index.judge(file_, chunk, page, predicate_, state_.query().rules);
    const bool isRead = candidates.overlaps(rows);
    PruningOutcome& item = out.items.emplace_back(verdict.bounds, rows.size(), isRead ? rows.size() : 0);
    item.why = verdict.why;
    item.node =
        format("{}/{}/{}", paths::columnIndex(chunk.id), verdict.bounds.min ? "min_values" : "null_pages", page);
    if (!isRead && prune_.pageIndex && !verdict.mayMatch) {
      item.by = "page-index";
    } else if (isRead != verdict.mayMatch) {
      item.why = isRead ? whyReadAnyway(prune_.pageIndex) : "its rows are ruled out elsewhere";
    }
  }
  return out;
}

BloomLookup PruningExplanation::lookUp(Work& work, uint32_t rowGroup, uint64_t hash) const try {
  const std::optional<Chunk> chunk = state_.filteredChunk(rowGroup, index_);
  if (!chunk) return {"no Bloom filter"};
  const BloomFilter filter = *loadBloomFilter(work, file_, *chunk);
  if (!filter.supported) return {"a kind of filter that the specification does not define"};
  const BloomProbe probe(hash, filter.blockCount);
  const uint64_t size = filter.blockCount * kBloomBlockBytes;
  const uint64_t offset = probe.block * kBloomBlockBytes;
  const uint64_t from = chunk->encrypted() ? 0 : std::min(offset, size - std::min(size, kBloomSampleBytes));
  const Span sampled =
      Span{filter.bitset.start + from, filter.bitset.start + from + kBloomSampleBytes}.clippedTo(filter.bitset);
  const CachedBytes cached = chunk->encrypted()
                                 ? loadBloomBitset(work, file_, *chunk, filter)
                                 : work.require(file_.source(), sampled, Phase::Index, "a sample of a Bloom filter");
  const uint8_t* block = &cached.bytes[static_cast<size_t>(offset - from)];
  BloomLookup out{.blockCount = filter.blockCount,
                  .block = probe.block,
                  .span = chunk->encrypted() ? filter.bitset : blockRange(chunk->id, filter.bitset, hash).span,
                  .mayBePresent = probe.mayBeIn(block),
                  .sampledBytes = cached.bytes.size() / kBloomBlockBytes * kBloomBlockBytes,
                  .fill = measureBloomFill(cached.bytes)};
  for (size_t word = 0; word < kBloomBlockWords; ++word) out.bits[word] = {probe.bitIn(word), probe.isSet(block, word)};
  return out;
} catch (const Fault& fault) {
  return {fault.message};
}

}  // namespace underlay
