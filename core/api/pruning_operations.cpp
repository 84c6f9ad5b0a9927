#include <bit>

#include "analysis/axis.hpp"
#include "api/operations.hpp"
#include "api/scan_params.hpp"
#include "bytes/utf8.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

constexpr size_t kMaxEndpointsDrawn = 200;
/// Hashes spread evenly over a filter's blocks, so this many stand for all of them.
constexpr uint64_t kBloomSampleBytes = 16 << 10;

/// One predicate of a condition, and what each mechanism made of it.
class PruningExplanation {
 public:
  PruningExplanation(ReaderState& session, const Json& params)
      : params_(params),
        planner_(plannerFor(session.readable(), params)),
        pruning_(planner_->pruning()),
        file_(pruning_.file()) {
    if (!pruning_.query().condition) throwMisuse("bad-condition", "there is no condition");
    const std::vector<Predicate>& predicates = pruning_.query().condition->predicates;
    index_ = static_cast<size_t>(countParam(params, "predicate", predicates.size()));
    predicate_ = &predicates[index_];
    prune_ = scanOptions(params, session.source.size()).strategy.prune;
    pruning_.load(prune_);
  }

  Json rowGroups() const {
    std::vector<Chunk> chunks;
    std::vector<Verdict> verdicts;
    for (uint32_t rowGroup = 0; rowGroup < pruning_.groups().size(); ++rowGroup) {
      verdicts.push_back(judgeChunk(file_, chunks.emplace_back(chunkOf(rowGroup)), *predicate_));
    }
    const Axis axis = axisOf(verdicts);
    Json json = listing(axis, verdicts.size());
    uint64_t keptGroups = 0;
    uint64_t keptRows = 0;
    const Span window = windowParam(params_, verdicts.size());
    for (uint32_t rowGroup = 0; rowGroup < verdicts.size(); ++rowGroup) {
      const uint64_t rows = pruning_.candidates(rowGroup, prune_).count();
      if (rows > 0 && keptGroups++ == 0) json["first_kept"] = rowGroup;
      keptRows += rows;
      if (window.contains(rowGroup))
        json["items"].push_back(groupItem(axis, chunks[rowGroup], verdicts[rowGroup], rows));
    }
    json["kept"] = keptGroups;
    json["kept_rows"] = keptRows;
    return json;
  }

  Json pages() const {
    const Chunk chunk = chunkOf(static_cast<uint32_t>(countParam(params_, "row_group", pruning_.groups().size())));
    const std::optional<OffsetIndex> offsets = chunk.fault ? std::nullopt : loadFittingOffsetIndex(file_, chunk);
    const std::optional<ColumnIndex> index = offsets ? loadColumnIndex(file_, chunk) : std::nullopt;
    const std::string_view whyUnreliable =
        index ? whyIndexIsUnreliable(*chunk.column, *index, offsets->pages.size()) : "";
    std::vector<Verdict> verdicts;
    for (size_t page = 0; index && whyUnreliable.empty() && page < offsets->pages.size(); ++page) {
      verdicts.push_back(judgePage(file_, *index, page, offsets->rowsOf(page, chunk).size(), *predicate_));
    }
    const Axis axis = axisOf(verdicts);
    Json json = listing(axis, verdicts.size());
    if (!index) json["why_unreliable"] = "this chunk has no page index that can be used";
    if (!whyUnreliable.empty()) json["why_unreliable"] = format("its ColumnIndex is set aside: {}", whyUnreliable);
    const RowRanges candidates = pruning_.candidates(chunk.id.rowGroup, prune_);
    const Span window = windowParam(params_, verdicts.size());
    uint64_t kept = 0;
    for (size_t page = 0; page < verdicts.size(); ++page) {
      const Span rows = offsets->rowsOf(page, chunk);
      const bool isRead = candidates.overlaps(rows);
      kept += isRead ? 1 : 0;
      if (!window.contains(page)) continue;
      const Verdict& verdict = verdicts[page];
      Json item = itemOf(
          axis, verdict, rows.size(), isRead,
          format("{}/{}/{}", paths::columnIndex(chunk.id), verdict.bounds.min ? "min_values" : "null_pages", page));
      if (!isRead && prune_.pageIndex && !verdict.mayMatch) {
        item["by"] = "page-index";
      } else if (isRead != verdict.mayMatch) {
        item["why"] = isRead ? whyReadAnyway(prune_.pageIndex) : "its rows are ruled out elsewhere";
      }
      json["items"].push_back(std::move(item));
    }
    json["kept"] = kept;
    return json;
  }

  Json probes() const {
    const std::vector<BloomKey>& keys = pruning_.keys(index_);
    Json json = object({{"why_unreliable", nullptr},
                        {"keys", Json::array()},
                        {"total", keys.empty() ? 0 : pruning_.groups().size()},
                        {"items", Json::array()}});
    if (keys.empty()) {
      json["why_unreliable"] = whyBloomCannotAnswer(*predicate_);
      return json;
    }
    for (const BloomKey& key : std::span(keys).first(std::min(keys.size(), kMaxEndpointsDrawn))) {
      json["keys"].push_back(object({{"value", quotedValue(*predicate_->column, key.value)},
                                     {"bytes", shortened(spacedHex(key.value), 48)},
                                     {"hash", format("{:016x}", key.hash)}}));
    }
    const BloomKey& key = keys[static_cast<size_t>(countParam(params_, "key", keys.size()))];
    const Span window = windowParam(params_, pruning_.groups().size());
    MissingRangeCollector ranges;
    for (auto rowGroup = static_cast<uint32_t>(window.start); rowGroup < window.end; ++rowGroup) {
      ranges.attempt([&] { json["items"].push_back(probeItem(rowGroup, key.hash)); });
    }
    ranges.finish();
    return json;
  }

 private:
  Chunk chunkOf(uint32_t rowGroup) const { return file_.chunk({rowGroup, predicate_->column->firstColumn}); }
  static const char* whyReadAnyway(bool switchedOn) {
    return switchedOn ? "another part of the condition may match" : "this kind of pruning is switched off";
  }
  std::span<const Endpoint> drawnEndpoints() const {
    return std::span(predicate_->endpoints).first(std::min(predicate_->endpoints.size(), kMaxEndpointsDrawn));
  }

  Axis axisOf(const std::vector<Verdict>& verdicts) const {
    std::vector<Bytes> values;
    for (const Endpoint& endpoint : drawnEndpoints()) values.emplace_back(endpoint.value);
    for (const Verdict& verdict : verdicts) {
      if (verdict.bounds.min) values.push_back(*verdict.bounds.min);
      if (verdict.bounds.max) values.push_back(*verdict.bounds.max);
    }
    return {predicate_->order, std::move(values)};
  }

  Json mark(const Axis& axis, std::optional<Bytes> value) const {
    return value ? object({{"at", axis.placeOf(*value)}, {"text", displayValue(*predicate_->column, *value, 40)}})
                 : Json();
  }

  Json listing(const Axis& axis, size_t total) const {
    Json json = object({{"total", total},
                        {"why_unreliable", nullptr},
                        {"to_scale", axis.toScale()},
                        {"accepts_lowest", predicate_->acceptsLowest}});
    json["cuts"] = json["items"] = Json::array();
    for (const Endpoint& endpoint : drawnEndpoints()) json["cuts"].push_back(mark(axis, endpoint.value));
    return json;
  }

  Json itemOf(const Axis& axis, const Verdict& verdict, uint64_t rows, bool isRead, const std::string& node) const {
    return object({{"min", mark(axis, verdict.bounds.min)},
                   {"max", mark(axis, verdict.bounds.max)},
                   {"rows", rows},
                   {"read", isRead},
                   {"by", nullptr},
                   {"why", verdict.why},
                   {"node", node}});
  }

  Json groupItem(const Axis& axis, const Chunk& chunk, const Verdict& verdict, uint64_t keptRows) const {
    const uint32_t rowGroup = chunk.id.rowGroup;
    const PruningState::Evidence& evidence = pruning_.groups()[rowGroup].evidence[index_];
    Json item = itemOf(axis, verdict, chunk.numRows, keptRows > 0,
                       chunk.metadataPath() + (chunk.statistics.empty() ? "" : "/statistics"));
    if (keptRows > 0) {
      if (!verdict.mayMatch) item["why"] = whyReadAnyway(prune_.statistics);
      if (keptRows < chunk.numRows)
        item["why"] = format("the page index leaves {} of its {}", grouped(keptRows), plural(chunk.numRows, "row"));
    } else if (chunk.numRows == 0) {
      item["why"] = "it has no rows";
    } else if (!pruning_.isInQuestion(rowGroup, prune_.statistics)) {
      item["by"] = "statistics";
      if (verdict.mayMatch) item["why"] = "another part of the condition rules it out";
    } else {
      const bool byBloom = pruning_.candidates(rowGroup, {prune_.statistics, prune_.bloom, false}).empty();
      const bool byThisPredicate =
          byBloom ? !evidence.filterAllows : evidence.pagesAllow && evidence.pagesAllow->empty();
      item["by"] = byBloom ? "bloom" : "page-index";
      item["why"] = !byThisPredicate ? "the condition's other parts rule it out"
                    : byBloom        ? "its filter says definitely not"
                                     : "no page's bounds allow a match";
      if (byThisPredicate) item["node"] = byBloom ? paths::bloomFilter(chunk.id) : paths::columnIndex(chunk.id);
    }
    return item;
  }

  Json probeItem(uint32_t rowGroup, uint64_t hash) const {
    const std::optional<Chunk> chunk = pruning_.filteredChunk(rowGroup, index_);
    if (!chunk) return object({{"why_unreliable", "no Bloom filter"}});
    try {
      const BloomFilter filter = *loadBloomFilter(file_, *chunk);
      if (!filter.supported)
        return object({{"why_unreliable", "a kind of filter that the specification does not define"}});
      const BloomProbe probe(hash, filter.blockCount);
      const uint64_t size = filter.blockCount * kBloomBlockBytes;
      const uint64_t offset = probe.block * kBloomBlockBytes;
      const uint64_t from = std::min(offset, size - std::min(size, kBloomSampleBytes));
      const Span sampled =
          Span{filter.bitset.start + from, filter.bitset.start + from + kBloomSampleBytes}.clippedTo(filter.bitset);
      const CachedBytes cached = chunk->encrypted()
                                     ? loadBloomBitset(file_, *chunk, filter)
                                     : file_.source().require(sampled, Phase::Index, "a sample of a Bloom filter");
      const uint8_t* block = &cached.bytes[static_cast<size_t>(chunk->encrypted() ? offset : offset - from)];
      Json item = object({{"why_unreliable", nullptr},
                          {"blocks", filter.blockCount},
                          {"block", probe.block},
                          {"maybe", probe.mayBeIn(block)},
                          {"sampled", cached.bytes.size() < size}});
      item["span"] = chunk->encrypted() ? filter.bitset : blockRange(chunk->id, filter.bitset, hash).span;
      for (size_t word = 0; word < kBloomBlockWords; ++word)
        item["bits"].push_back(object({{"bit", probe.bitIn(word)}, {"set", probe.isSet(block, word)}}));
      addFill(item, cached.bytes);
      return item;
    } catch (const Fault& fault) {
      return object({{"why_unreliable", fault.message}});
    }
  }

  /// An absent value passes when its bit in each of its block's eight words happens to be set.
  static void addFill(Json& item, Bytes bitset) {
    const size_t blocks = bitset.size() / kBloomBlockBytes;
    double fill = 0;
    double falsePositives = 0;
    for (size_t block = 0; block < blocks; ++block) {
      double passing = 1;
      for (size_t word = 0; word < kBloomBlockWords; ++word) {
        const double share = std::popcount(load<uint32_t>(&bitset[block * kBloomBlockBytes + word * 4])) / 32.0;
        fill += share / kBloomBlockWords;
        passing *= share;
      }
      falsePositives += passing;
    }
    item["fill"] = fill / static_cast<double>(blocks);
    item["false_positive_rate"] = falsePositives / static_cast<double>(blocks);
  }

  const Json& params_;
  std::shared_ptr<Planner> planner_;
  PruningState& pruning_;
  const File& file_;
  size_t index_ = 0;
  const Predicate* predicate_ = nullptr;
  Pruning prune_;
};

Json listPredicates(ReaderState& session, const Json& params) {
  const std::shared_ptr<Planner> planner = plannerFor(session.readable(), params);
  Json texts = Json::array();
  if (const std::optional<Condition>& condition = planner->pruning().query().condition) {
    for (const Predicate& predicate : condition->predicates) texts.push_back(predicate.text);
  }
  return object({{"predicates", texts}});
}

template <Json (PruningExplanation::*kAnswer)() const>
Json inquire(ReaderState& session, const Json& params) {
  return (PruningExplanation(session, params).*kAnswer)();
}

constexpr Operation kPruningOperations[] = {
    {"predicates", stateless<listPredicates>},
    {"pruned_groups", stateless<inquire<&PruningExplanation::rowGroups>>},
    {"pruned_pages", stateless<inquire<&PruningExplanation::pages>>},
    {"bloom_probes", stateless<inquire<&PruningExplanation::probes>>},
};

}  // namespace

Operations pruningOperations() { return kPruningOperations; }

}  // namespace underlay
