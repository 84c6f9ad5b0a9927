#include "analysis/column_summary.hpp"
#include "api/column_json.hpp"
#include "api/operations.hpp"
#include "bytes/utf8.hpp"
#include "format/column_names.hpp"
#include "format/geospatial.hpp"

namespace underlay {
namespace {

void addSummary(Json& json, const ColumnSummary& summary) {
  Json codecs = Json::array();
  for (const Codec codec : summary.codecs) codecs.push_back(nameOf(codec));
  Json encodings = Json::array();
  for (int encoding = 0; encoding < 32; ++encoding) {
    if ((summary.encodings >> encoding & 1) != 0) encodings.push_back(nameOf(static_cast<Encoding>(encoding)));
  }
  json.update(object({{"stored_bytes", summary.storedBytes},
                      {"uncompressed_bytes", summary.uncompressedBytes},
                      {"num_values", summary.values},
                      {"codecs", codecs},
                      {"encodings", encodings},
                      {"nulls", summary.nulls},
                      {"min", boundJson(summary.column, summary.bounds().min)},
                      {"max", boundJson(summary.column, summary.bounds().max)},
                      {"why_bounds_unreliable", summary.whyBoundsUnreliable},
                      {"why_nulls_unreliable", summary.whyNullsUnreliable()},
                      {"page_index", summary.hasPageIndex},
                      {"bloom_filter", summary.hasBloomFilter},
                      {"encrypted", summary.isEncrypted}}));
}

struct ColumnCache {
  std::map<uint32_t, Json> described;
};

const Json& describedColumn(LoadedFile& open, const SchemaNode& column) {
  const auto [entry, isNew] = open.cache<ColumnCache>().described.try_emplace(column.firstColumn);
  if (isNew) {
    ColumnSummary summary(open.file, column);
    for (uint32_t rowGroup = 0; rowGroup < open.file.rowGroups().size(); ++rowGroup)
      summary.add(open.file.chunk({rowGroup, column.firstColumn}));
    entry->second = columnJson(column);
    addSummary(entry->second, summary);
  }
  return entry->second;
}

Json columns(Work& /*work*/, FileState& session, const Json& params) {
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

Json chunks(Work& /*work*/, FileState& session, const Json& params) {
  const File& file = session.readable().file;
  const SchemaNode& column = columnParam(file, params);
  Json listed = Json::array();
  const Span window = windowParam(params, file.rowGroups().size());
  for (auto rowGroup = static_cast<uint32_t>(window.start); rowGroup < window.end; ++rowGroup) {
    const Chunk chunk = file.chunk({rowGroup, column.firstColumn});
    ColumnSummary summary(file, column);
    summary.add(chunk);
    listed.push_back(object({{"row_group", rowGroup},
                             {"first_row", chunk.firstRow},
                             {"rows", chunk.numRows},
                             {"path", chunk.span.empty() ? Json() : Json(chunk.path())}}));
    addSummary(listed.back(), summary);
  }
  return object({{"total", file.rowGroups().size()}, {"chunks", std::move(listed)}});
}

Json boundingBoxes(Work& /*work*/, FileState& session, const Json& params) {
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

Json columnPlaces(Work& work, FileState& session, const Json& params) {
  LoadedFile& open = session.readable();
  const Span window = windowParam(params);
  std::vector<Span> spans;
  for (const Region& region : open.tree.layout().regions(work)) {
    if (region.kind == Region::Kind::Chunk && window.contains(region.chunk.column)) appendCoalesced(spans, region.span);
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
