#include <set>

#include "api/column_json.hpp"
#include "api/operations.hpp"
#include "bytes/utf8.hpp"
#include "format/column_names.hpp"
#include "format/geospatial.hpp"
#include "values/bounds.hpp"

namespace underlay {
namespace {

/// What the footer says of some chunks of one column.
class Totals {
 public:
  Totals(const File& file, const SchemaNode& column) : file_(file), column_(column) {}

  void add(const Chunk& chunk) {
    stored_ += static_cast<uint64_t>(std::max<int64_t>(chunk.storedSize, 0));
    uncompressed_ += static_cast<uint64_t>(std::max<int64_t>(chunk.uncompressedSize, 0));
    values_ += static_cast<uint64_t>(std::max<int64_t>(chunk.numValues, 0));
    if (chunk.hasMetadata) codecs_.insert(chunk.codec);
    encodings_ |= chunk.encodings;
    pageIndex_ |= chunk.offsetIndex.has_value();
    bloomFilter_ |= chunk.bloomOffset.has_value();
    encrypted_ |= chunk.encrypted();
    const Statistics statistics = readStatistics(chunk.statistics);
    const Bounds stored = storedBounds(statistics);
    nulls_ = nulls_ && stored.nulls ? std::optional(*nulls_ + *stored.nulls) : std::nullopt;
    // A chunk of nothing but nulls has no bounds, and takes none away.
    if (chunk.hasMetadata && stored.nulls.value_or(0) == static_cast<uint64_t>(chunk.numValues) && !stored.min &&
        !stored.max)
      return;
    const Bounds trusted = trustedBounds(file_, column_, statistics, &chunk);
    if (whyUnreliable_.empty()) whyUnreliable_ = trusted.whyUnreliable;
    if (bounded_++ == 0) {
      merged_ = trusted;
      onlyStored_ = stored;
    }
    widen(merged_.min, trusted.min, true);
    widen(merged_.max, trusted.max, false);
    if (chunk.decryptedMetadata.owner) owners_.push_back(chunk.decryptedMetadata.owner);
  }

  void writeTo(Json& json) const {
    Json codecs = Json::array();
    for (const Codec codec : codecs_) codecs.push_back(nameOf(codec));
    Json encodings = Json::array();
    for (int encoding = 0; encoding < 32; ++encoding) {
      if ((encodings_ >> encoding & 1) != 0) encodings.push_back(nameOf(static_cast<Encoding>(encoding)));
    }
    // Bounds that cannot be trusted cannot be merged either, but one chunk's are shown as they are stored.
    const Bounds& bounds = bounded_ == 1 ? onlyStored_ : merged_;
    json.update(object({{"stored_bytes", stored_},
                        {"uncompressed_bytes", uncompressed_},
                        {"num_values", values_},
                        {"codecs", codecs},
                        {"encodings", encodings},
                        {"nulls", nulls_},
                        {"min", boundJson(column_, bounds.min)},
                        {"max", boundJson(column_, bounds.max)},
                        {"why_bounds_unreliable", whyUnreliable_},
                        {"why_nulls_unreliable", nulls_ ? whyNullCountIsUnreliable(file_, column_, *nulls_) : ""},
                        {"page_index", pageIndex_},
                        {"bloom_filter", bloomFilter_},
                        {"encrypted", encrypted_}}));
  }

 private:
  void widen(std::optional<Bytes>& bound, const std::optional<Bytes>& other, bool isMinimum) const {
    if (bound && (!other || (compare(orderOf(column_), *other, *bound) < 0) == isMinimum)) bound = other;
  }

  const File& file_;
  const SchemaNode& column_;
  uint64_t stored_ = 0;
  uint64_t uncompressed_ = 0;
  uint64_t values_ = 0;
  std::set<Codec> codecs_;
  uint32_t encodings_ = 0;
  bool pageIndex_ = false;
  bool bloomFilter_ = false;
  bool encrypted_ = false;
  std::optional<uint64_t> nulls_ = 0;
  uint32_t bounded_ = 0;
  Bounds merged_;
  Bounds onlyStored_;
  std::string_view whyUnreliable_;
  std::vector<std::shared_ptr<const void>> owners_;
};

struct ColumnCache {
  std::map<uint32_t, Json> described;
};

const Json& describedColumn(LoadedFile& open, const SchemaNode& column) {
  const auto [entry, isNew] = open.cache<ColumnCache>().described.try_emplace(column.firstColumn);
  if (isNew) {
    Totals totals(open.file, column);
    for (uint32_t rowGroup = 0; rowGroup < open.file.rowGroups().size(); ++rowGroup)
      totals.add(open.file.chunk({rowGroup, column.firstColumn}));
    totals.writeTo(entry->second = columnJson(column));
  }
  return entry->second;
}

Json columns(ReaderState& session, const Json& params) {
  LoadedFile& open = session.readable();
  const std::string search = foldedName(optionalParam<std::string>(params, "search").value_or(""));
  std::vector<const SchemaNode*> matches;
  for (const SchemaNode* column : open.file.schema().columns()) {
    if (search.empty() || foldedName(column->dottedName()).contains(search)) matches.push_back(column);
  }
  Json listed = Json::array();
  const Span window = windowParam(params, matches.size());
  for (uint64_t at = window.start; at < window.end; ++at) listed.push_back(describedColumn(open, *matches[at]));
  return object({{"total", matches.size()}, {"columns", std::move(listed)}});
}

const SchemaNode& columnParam(const File& file, const Json& params) {
  return file.schema().column(countParam(params, "column", file.schema().columns().size()));
}

Json chunks(ReaderState& session, const Json& params) {
  const File& file = session.readable().file;
  const SchemaNode& column = columnParam(file, params);
  Json listed = Json::array();
  const Span window = windowParam(params, file.rowGroups().size());
  for (auto rowGroup = static_cast<uint32_t>(window.start); rowGroup < window.end; ++rowGroup) {
    const Chunk chunk = file.chunk({rowGroup, column.firstColumn});
    Totals totals(file, column);
    totals.add(chunk);
    listed.push_back(object({{"row_group", rowGroup},
                             {"first_row", chunk.firstRow},
                             {"rows", chunk.numRows},
                             {"path", chunk.span.empty() ? Json() : Json(chunk.path())}}));
    totals.writeTo(listed.back());
  }
  return object({{"total", file.rowGroups().size()}, {"chunks", std::move(listed)}});
}

Json boundingBoxes(ReaderState& session, const Json& params) {
  const File& file = session.readable().file;
  const SchemaNode& column = columnParam(file, params);
  if (column.meaning() != Logical::Geometry && column.meaning() != Logical::Geography)
    return object({{"crs", nullptr}, {"boxes", Json::array()}});
  Json boxes = Json::array();
  for (uint32_t rowGroup = 0; rowGroup < file.rowGroups().size(); ++rowGroup) {
    const Chunk chunk = file.chunk({rowGroup, column.firstColumn});
    const auto [xmin, xmax, ymin, ymax, zmin, zmax, mmin, mmax] = boundingBoxOf(chunk);
    if (!std::isfinite(xmin + xmax + ymin + ymax)) continue;
    boxes.push_back(object({{"row_group", rowGroup},
                            {"xmin", xmin},
                            {"xmax", xmax},
                            {"ymin", ymin},
                            {"ymax", ymax},
                            {"path", chunk.metadataPath() + "/geospatial_statistics/bbox"}}));
  }
  return object({{"crs", column.logical.crs.empty() ? "OGC:CRS84" : utf8(asBytes(column.logical.crs))},
                 {"boxes", std::move(boxes)}});
}

Json columnPlaces(ReaderState& session, const Json& params) {
  LoadedFile& open = session.readable();
  const Span wanted = windowParam(params);
  std::vector<Span> spans;
  for (const Region& region : open.tree.layout().regions()) {
    if (region.kind != Region::Kind::Chunk || !wanted.contains(region.chunk.column)) continue;
    if (spans.empty() || spans.back().end != region.span.start) spans.push_back(region.span);
    spans.back().end = region.span.end;
  }
  return object({{"spans", spans}});
}

constexpr Operation kColumnOperations[] = {
    {"columns", stateless<columns>},
    {"chunks", stateless<chunks>},
    {"bounding_boxes", stateless<boundingBoxes>},
    {"column_places", stateless<columnPlaces>},
};

}  // namespace

Operations columnOperations() { return kColumnOperations; }

}  // namespace underlay
