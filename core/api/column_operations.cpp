#include "analysis/column_summary.hpp"
#include "api/operation.hpp"
#include "api/translate.hpp"
#include "bytes/utf8.hpp"
#include "format/column_names.hpp"
#include "format/geospatial.hpp"

namespace underlay {
namespace {

protocol::Totals totalsIn(const ColumnSummary& summary) {
  protocol::Totals totals{.stored_bytes = summary.storedBytes,
                          .uncompressed_bytes = summary.uncompressedBytes,
                          .num_values = summary.values,
                          .nulls = summary.nulls,
                          .min = displayedBound(summary.column, summary.bounds().min),
                          .max = displayedBound(summary.column, summary.bounds().max),
                          .why_bounds_unreliable = std::string(summary.whyBoundsUnreliable),
                          .why_nulls_unreliable = std::string(summary.whyNullsUnreliable()),
                          .page_index = summary.hasPageIndex,
                          .bloom_filter = summary.hasBloomFilter,
                          .encrypted = summary.isEncrypted};
  for (const Codec codec : summary.codecs) totals.codecs.push_back(nameOf(codec));
  for (int encoding = 0; encoding < 32; ++encoding) {
    if ((summary.encodings >> encoding & 1) != 0) totals.encodings.push_back(nameOf(static_cast<Encoding>(encoding)));
  }
  return totals;
}

const protocol::Totals& totalsOfColumn(LoadedFile& open, const SchemaNode& column) {
  const auto [entry, isNew] = open.cache<std::map<uint32_t, protocol::Totals>>().try_emplace(column.firstColumn);
  if (isNew) {
    ColumnSummary summary(open.file, column);
    for (uint32_t rowGroup = 0; rowGroup < open.file.rowGroups().size(); ++rowGroup)
      summary.add(open.file.chunk({rowGroup, column.firstColumn}));
    entry->second = totalsIn(summary);
  }
  return entry->second;
}

protocol::ColumnList columns(Call& call, const protocol::ColumnsParams& params) {
  LoadedFile& open = call.file.readable();
  const std::vector<const SchemaNode*> matches = searchColumns(open.file.schema(), params.filter.search.value_or(""));
  protocol::ColumnList list{.total = matches.size()};
  const Span window = itemsIn(params.window, matches.size());
  for (auto at = static_cast<size_t>(window.start); at < window.end; ++at)
    list.columns.push_back({translate(*matches[at]), totalsOfColumn(open, *matches[at])});
  return list;
}

const SchemaNode& columnAt(const File& file, uint32_t index) {
  return file.schema().column(requireBelow("column", index, file.schema().columns().size()));
}

protocol::ChunkList chunks(Call& call, const protocol::ChunksParams& params) {
  const File& file = call.file.readable().file;
  const SchemaNode& column = columnAt(file, params.column);
  protocol::ChunkList list{.total = file.rowGroups().size()};
  const Span window = itemsIn(params.window, list.total);
  for (auto rowGroup = static_cast<uint32_t>(window.start); rowGroup < window.end; ++rowGroup) {
    const Chunk chunk = file.chunk({rowGroup, column.firstColumn});
    ColumnSummary summary(file, column);
    summary.add(chunk);
    list.chunks.push_back({.row_group = rowGroup,
                           .first_row = chunk.firstRow,
                           .rows = chunk.numRows,
                           .path = unlessEmpty(chunk.span.empty() ? "" : chunk.path()),
                           .totals = totalsIn(summary)});
  }
  return list;
}

protocol::BoundingBoxes boundingBoxes(Call& call, const protocol::ColumnParams& params) {
  const File& file = call.file.readable().file;
  const SchemaNode& column = columnAt(file, params.column);
  if (column.meaning() != Logical::Geometry && column.meaning() != Logical::Geography) return {};
  protocol::BoundingBoxes list{.crs = column.logical.crs.empty() ? "OGC:CRS84" : utf8(asBytes(column.logical.crs))};
  for (uint32_t rowGroup = 0; rowGroup < file.rowGroups().size(); ++rowGroup) {
    const Chunk chunk = file.chunk({rowGroup, column.firstColumn});
    const auto [xmin, xmax, ymin, ymax, zmin, zmax, mmin, mmax] = boundingBoxOf(chunk);
    if (std::isfinite(xmin + xmax + ymin + ymax))
      list.boxes.push_back({rowGroup, xmin, xmax, ymin, ymax, chunk.metadataPath() + "/geospatial_statistics/bbox"});
  }
  return list;
}

protocol::Places columnPlaces(Call& call, const protocol::Window& params) {
  const Span window = itemsIn(params);
  protocol::Places places;
  for (const Region& region : call.file.readable().tree.layout().regions(call.work)) {
    if (region.kind == Region::Kind::Chunk && window.contains(region.chunk.column))
      appendCoalesced(places.spans, region.span);
  }
  return places;
}

}  // namespace

BeginJob findColumnOperation(std::string_view name) {
  static constexpr protocol::ColumnOperations kTable{
      .columns = Stateless<columns>(),
      .chunks = Stateless<chunks>(),
      .bounding_boxes = Stateless<boundingBoxes>(),
      .column_places = Stateless<columnPlaces>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
