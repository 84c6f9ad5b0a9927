#include "analysis/recover/new_file.hpp"

#include "analysis/recover/key_values.hpp"
#include "format/spec/footer.hpp"
#include "text/format.hpp"
#include "thrift/struct_writer.hpp"

namespace underlay::recover {
namespace {

using thrift::appendListHeader;
using thrift::StructWriter;
using thrift::Wire;

/// A footer whose end was filled with zeros has entries that name no order.
bool hasColumnOrders(const File& file) {
  const std::vector<ColumnOrder>& orders = file.footer().columnOrders;
  return orders.size() == file.schema().columns().size() && std::ranges::count(orders, ColumnOrder::Absent) == 0;
}

void appendNames(std::string& out, const SchemaNode& node, size_t below) {
  if (node.parent == nullptr) return appendListHeader(out, Wire::Binary, below);
  appendNames(out, *node.parent, below + 1);
  thrift::appendBinary(out, node.name);
}

}  // namespace

std::string encodedPath(const SchemaNode& column) {
  std::string out;
  appendNames(out, column, 0);
  return out;
}

void NewFile::addChunk(const SchemaNode& column, const KeptChunk& chunk) {
  using spec::kColumnMetaData;
  const ChunkExtent& extent = chunk.extent;
  std::string& out = encodedGroups_;
  StructWriter outer(out);
  outer.integer(spec::kColumnChunk["file_offset"], 0);
  StructWriter metadata(outer.field(spec::kColumnChunk["meta_data"]));
  metadata.integer(kColumnMetaData["type"], static_cast<int32_t>(column.physical()));
  uint32_t encodings = extent.encodings | (column.maxDefinition > 0 ? bitOf(Encoding::Rle) : 0);
  appendListHeader(metadata.field(kColumnMetaData["encodings"]), Wire::I32, std::popcount(encodings));
  for (; encodings != 0; encodings &= encodings - 1) thrift::appendInteger(out, std::countr_zero(encodings));
  metadata.field(kColumnMetaData["path_in_schema"]) += encodedPath(column);
  metadata.integer(kColumnMetaData["codec"], static_cast<int32_t>(chunk.codec));
  metadata.integer(kColumnMetaData["num_values"], extent.values);
  metadata.integer(kColumnMetaData["total_uncompressed_size"], extent.uncompressedSize);
  metadata.integer(kColumnMetaData["total_compressed_size"], extent.span.size());
  if (!chunk.described.empty()) metadata.copy(kColumnMetaData["key_value_metadata"], chunk.described);
  metadata.integer(kColumnMetaData["data_page_offset"], offset_ + *extent.firstDataPage - extent.span.start);
  if (extent.hasDictionary) metadata.integer(kColumnMetaData["dictionary_page_offset"], offset_);
  if (!chunk.described.empty()) {
    metadata.copy(kColumnMetaData["statistics"], chunk.described);
    metadata.copy(kColumnMetaData["geospatial_statistics"], chunk.described);
  }
  metadata.end();
  outer.end();

  offset_ += extent.span.size();
  if (!copies.empty() && copies.back().end == extent.span.start) {
    copies.back().end = extent.span.end;
  } else {
    copies.push_back(extent.span);
  }
}

void NewFile::addRowGroup(uint64_t groupRows, const std::vector<KeptChunk>& chunks, Bytes described) {
  using spec::kRowGroup;
  const uint64_t start = offset_;
  uint64_t uncompressed = 0;
  StructWriter group(encodedGroups_);
  appendListHeader(group.field(kRowGroup["columns"]), Wire::Struct, chunks.size());
  for (size_t column = 0; column < chunks.size(); ++column) {
    addChunk(model_.schema().column(column), chunks[column]);
    totals.pages += chunks[column].pages;
    totals.checksummedPages += chunks[column].checksummedPages;
    uncompressed += chunks[column].extent.uncompressedSize;
  }
  group.integer(kRowGroup["total_byte_size"], uncompressed);
  group.integer(kRowGroup["num_rows"], groupRows);
  if (!described.empty()) group.copy(kRowGroup["sorting_columns"], described);
  group.integer(kRowGroup["file_offset"], start);
  group.integer(kRowGroup["total_compressed_size"], offset_ - start);
  group.end();
  rows += groupRows;
  ++rowGroups;
}

bool NewFile::canHoldStatisticsOf(const File& file) const {
  // What bounds mean depends on the column orders, and readers decide by the writer's name whether to trust them.
  const Footer& footer = file.footer();
  return footer.createdBy == model_.footer().createdBy && footer.columnOrders == model_.footer().columnOrders &&
         (hasColumnOrders(file) || (!file.fault() && footer.columnOrders.empty()));
}

void NewFile::keptByForce(const std::string& suspicion) {
  constexpr size_t kMaxListed = 20;
  if (++totals.suspicionsOverridden <= kMaxListed)
    unverified.push_back(format("Kept by force, although {}.", suspicion));
}

std::string NewFile::tail(const std::vector<KeyValue>& keyValues, bool keepsRangeIndex) const {
  using spec::kFileMetaData;
  const Footer& old = model_.footer();
  std::string out;
  StructWriter footer(out);
  footer.integer(kFileMetaData["version"], std::clamp(old.version, 1, 2));
  appendListHeader(footer.field(kFileMetaData["schema"]), Wire::Struct, old.schema.size());
  out += asText(old.cached.at({old.schema.front().span.start, old.schema.back().span.end}));
  footer.integer(kFileMetaData["num_rows"], static_cast<int64_t>(rows));
  appendListHeader(footer.field(kFileMetaData["row_groups"]), Wire::Struct, rowGroups);
  out += encodedGroups_;
  if (!keyValues.empty())
    appendListHeader(footer.field(kFileMetaData["key_value_metadata"]), Wire::Struct, keyValues.size());
  for (const KeyValue& pair : keyValues) {
    StructWriter entry(out);
    thrift::appendBinary(entry.field(spec::kKeyValue["key"]), pair.key);
    if (pair.value) {
      thrift::appendBinary(entry.field(spec::kKeyValue["value"]),
                           keepsRangeIndex ? std::string(*pair.value) : withoutRangeIndex(pair));
    }
    entry.end();
  }
  // The pages are still that writer's work, and readers allow for its quirks by its name.
  if (old.createdBy) thrift::appendBinary(footer.field(kFileMetaData["created_by"]), *old.createdBy);
  if (hasColumnOrders(model_)) footer.copy(kFileMetaData["column_orders"], old.cached.bytes);
  footer.end();
  const auto length = std::bit_cast<std::array<char, 4>>(static_cast<uint32_t>(out.size()));
  out.append(length.data(), length.size()).append(kMagic);
  return out;
}

}  // namespace underlay::recover
