#include "analysis/check/properties.hpp"

#include <set>
#include <utility>

#include "bytes/utf8.hpp"
#include "format/arrow_schema.hpp"
#include "format/spec/footer.hpp"
#include "text/format.hpp"
#include "values/bounds.hpp"
#include "values/scalar_text.hpp"

namespace underlay::check::properties {
namespace {

/// pyarrow's limits on a Thrift string, on a list and on a page's header, and Spark's on a whole footer.
constexpr uint64_t kLongString = 100'000'000;
constexpr uint64_t kLongList = 1'000'000;
constexpr uint64_t kLongPageHeader = 16 << 20;
constexpr uint64_t kLongFooter = 100 << 20;
/// 1582-10-15, before which the Julian calendar names other days.
constexpr int64_t kFirstGregorianDay = -141'427;

/// In the order of Leniency.
constexpr const char* kLeniencyNames[] = {"unpadded-miniblock",
                                          "irregular-delta-block",
                                          "irregular-miniblock",
                                          "wide-deltas",
                                          "spare-deltas",
                                          "carried-prefix",
                                          "unpadded-run",
                                          "unpadded-levels",
                                          "empty-run",
                                          "missing-run",
                                          "spare-level-bytes",
                                          "spare-value-bytes",
                                          "empty-compressed-values",
                                          "lz4-frame",
                                          "lz4-bare-block",
                                          "lz4-split-block",
                                          "lz4-short-tail",
                                          "zlib-for-gzip"};

bool isUtf8(std::string_view text) { return validUtf8Prefix(asBytes(text)) == text.size(); }

/// Whether the Arrow schema could give the column a type that some reader refuses. The library then decodes it.
bool mayDependOnArrow(const SchemaNode* column) {
  return column->maxRepetition > 0 || (column->meaning() == Logical::Timestamp && column->logical.utc);
}

/// Spark goes by its key, and by its version for files from before there was one.
bool usesJulianCalendar(const File& file, bool isInt96) {
  const std::optional<std::string_view> version = file.footer().valueOf("org.apache.spark.version");
  if (!version) return false;
  return *version < (isInt96 ? "3.1.0" : "3.0.0") ||
         file.footer().valueOf(isInt96 ? "org.apache.spark.legacyINT96" : "org.apache.spark.legacyDateTime");
}

/// Notes what the Thrift reader passed over in the struct at the cursor. It does not enter row groups or their chunks.
void ofThrift(Cursor& cursor, const thrift::StructSpec& spec, const std::string& path, const File& file,
              Findings& findings) {
  uint64_t seen = 0;
  thrift::readStruct(cursor, [&](thrift::Field field) {
    const thrift::FieldSpec* known = spec.find(field);
    const Cursor before = cursor;
    const auto note = [&](const char* name) {
      Cursor after = before;
      thrift::skip(after, field.wire);
      findings.note(name, path, Span{before.position() - 1, after.position()}, file.footer().space);
    };
    if (known == nullptr) {
      const auto named = std::ranges::find(spec.fields, field.id, &thrift::FieldSpec::id);
      // The schema's check has a finding of its own for that one.
      if (named == spec.fields.end() || named->name == "repetition_type") return false;
      note(named->name == "bloom_filter_length" && thrift::isList(field.wire) ? "reused-field-id" : "mistyped-field");
      return false;
    }
    seen |= 1ULL << known->id;
    const thrift::TypeSpec& type = known->type;
    uint32_t structs = 1;
    if (type.isList) {
      Cursor header = cursor;
      const auto [size, element] = thrift::readListHeader(header);
      if (element == thrift::Wire::Stop) note("untyped-list");
      if (size > 0 && element != type.wire && thrift::isVarint(element)) note("mistyped-list");
      if (size > kLongList) note("long-list");
      structs = size;
    }
    if (type.members == nullptr || known->name == "row_groups" || known->name == "columns") return false;
    if (type.isList) thrift::openList(cursor, thrift::Wire::Struct);
    while (structs-- > 0) ofThrift(cursor, *type.members, path, file, findings);
    return true;
  });
  for (const thrift::FieldSpec& field : spec.fields) {
    if ((seen >> field.id & 1) != 0 || !field.required) continue;
    const bool isChunk = &spec == &spec::kColumnChunk || &spec == &spec::kColumnMetaData;
    if (isChunk && (field.name == "path_in_schema" || field.name == "encodings" || field.name == "file_offset"))
      findings.note("no-required-field", path);
  }
}

void ofThriftAt(const File& file, Span span, const thrift::StructSpec& spec, const std::string& path,
                Findings& findings) try {
  Cursor cursor(file.footer().cached.at(span), span.start);
  ofThrift(cursor, spec, path, file, findings);
} catch (const Fault&) {  // NOLINT(bugprone-empty-catch): the footer's own check reports it
}

const char* propertyOfDecimal(const SchemaNode& leaf) {
  if (leaf.logical.precision > 76) return "widest-decimal";
  if (leaf.logical.precision > 38) return "wide-decimal";
  if (leaf.valueWidth() > 16) return "padded-decimal";
  return leaf.physical() == PhysicalType::ByteArray && leaf.logical.precision <= 18 ? "short-binary-decimal" : nullptr;
}

const char* propertyOfType(const SchemaNode& node) {
  const Logical kind = node.logical.kind;
  if (kind < Logical::MapKeyValue || kind >= Logical::File)
    return node.isLeaf() ? "unknown-type" : "unknown-group-type";
  if (!node.isLeaf()) {
    if (node.children.empty()) return "empty-group";
    if (kind == Logical::Variant) return "variant-type";
    const bool isOuterPair = kind == Logical::MapKeyValue && !node.isRepeated();
    if (kind != Logical::Map && !isOuterPair) return nullptr;
    const std::vector<const SchemaNode*>& entry = node.children[0]->children;
    if (entry.size() == 1) return "map-without-values";
    if (!entry.empty() && entry[0]->repetition == Repetition::Optional) return "optional-map-key";
    return isOuterPair ? "outer-map-key-value" : nullptr;
  }
  if (node.meaning() != kind) return "misplaced-annotation";
  switch (kind) {
    case Logical::Timestamp:
      if (node.physical() != PhysicalType::Int64) return "wide-timestamp";
      return node.logical.unit == TimeUnit::Nanos ? "nanosecond-timestamp" : nullptr;
    case Logical::Time: return "time-of-day";
    case Logical::Uuid: return "uuid-type";
    case Logical::Float16: return "float16-type";
    case Logical::Interval: return "interval-type";
    case Logical::Bson: return "bson-type";
    case Logical::Geometry:
    case Logical::Geography: return "geospatial-type";
    case Logical::Decimal: return propertyOfDecimal(node);
    default: return nullptr;
  }
}

const char* propertyOfEncoding(Encoding encoding, PhysicalType type) {
  const bool isFixed = type == PhysicalType::FixedLenByteArray;
  if (encoding == Encoding::DeltaByteArray && isFixed) return "delta-fixed-bytes";
  if (encoding == Encoding::Alp) return "alp-encoding";
  if (encoding > Encoding::Alp) return "unknown-encoding";
  if (usesDictionary(encoding) && type == PhysicalType::Boolean) return "dictionary-booleans";
  if (encoding != Encoding::ByteStreamSplit) return nullptr;
  if (isFixed) return "split-fixed-bytes";
  return type == PhysicalType::Float || type == PhysicalType::Double ? "split-floats" : "split-integers";
}

const char* propertyOfCodec(Codec codec) {
  switch (codec) {
    case Codec::Brotli: return "brotli-codec";
    case Codec::Lzo: return "lzo-codec";
    case Codec::Lz4: return "lz4-codec";
    default: return codec < Codec::Uncompressed || codec > Codec::Lz4Raw ? "unknown-codec" : nullptr;
  }
}

}  // namespace

[[gnu::noinline]] void ofFooter(const File& file, Findings& findings) {
  findings.subject = {};
  const bool isLocked = file.trailer().footerIsEncrypted && file.fault() && file.fault()->code == "missing-key";
  if (isLocked) findings.note("encrypted-footer", "footer");
  if (file.encryption()) findings.note("encrypted", "footer");
  if (const Source& source = file.source(); !file.trailer().hasMagic && source.size >= kMagicBytes + kTrailerBytes)
    findings.note("no-closing-magic", "", Span{source.size - kMagicBytes, source.size});
  if (file.fault()) return;
  const Footer& footer = file.footer();
  ofThriftAt(file, footer.cached.span(), spec::kFileMetaData, "footer", findings);
  if (footer.version != 1 && footer.version != 2) findings.note("unknown-version", "footer/version");
  if (footer.statedRows == 0 && file.numRows() > 0) findings.note("zero-file-rows", "footer/num_rows");
  if (footer.cached.bytes.size() > kLongFooter) findings.note("long-footer", "footer");
  if (!isUtf8(footer.createdBy.value_or(""))) findings.note("binary-metadata", "footer/created_by");
  for (size_t index = 0; index < footer.keyValues.size(); ++index) {
    const auto& [key, value] = footer.keyValues[index];
    const std::string path = format("footer/key_value_metadata/{}", index);
    if (!isUtf8(key) || !isUtf8(value.value_or(""))) findings.note("binary-metadata", path);
    if (key == kArrowSchemaKey && std::ranges::any_of(file.schema().columns(), mayDependOnArrow))
      findings.note("arrow-schema", path);
    if (!value) findings.note("key-without-value", path);
    if (value.value_or("").size() > kLongString) findings.note("long-metadata", path);
  }
}

[[gnu::noinline]] void ofSchemaNode(const File& file, const SchemaNode& node, Findings& findings) {
  const auto note = [&](const char* name, const SchemaNode& at) {
    findings.subject = {};
    findings.note(name, paths::schemaElement(at.index), at.span, file.footer().space,
                  at.parent == nullptr ? "" : at.dottedName());
  };
  std::set<std::string_view> names;
  std::set<std::string> folded;
  for (const SchemaNode* child : node.children) {
    const bool isNew = names.insert(child->name).second;
    if (folded.insert(lowercase(child->name)).second) continue;
    note(isNew ? "names-differ-by-case" : node.parent == nullptr ? "repeated-name" : "repeated-member", *child);
  }
  if (node.parent == nullptr) {
    if (node.isRepeated()) note("repeated-root", node);
    return;
  }
  if (!isUtf8(node.name)) note("binary-name", node);
  if (const char* name = propertyOfType(node)) note(name, node);
  if (node.logical.kind == Logical::Variant && !std::ranges::contains(node.children, "value", &SchemaNode::name))
    note("variant-without-value", node);
  if (node.isLeaf() && node.meaning() == Logical::Float16 && !file.footer().valueOf(kArrowSchemaKey))
    note("float16-without-arrow", node);
  if (node.isLeaf() && node.isRepeated() && node.parent->parent == nullptr) note("bare-repeated-field", node);
}

[[gnu::noinline]] void ofRowGroup(const File& file, uint32_t rowGroup, Findings& findings) {
  const RowGroup& group = file.rowGroups()[rowGroup];
  const std::string path = paths::rowGroupInFooter(rowGroup);
  ofThriftAt(file, group.span, spec::kRowGroup, path, findings);
  Cursor cursor(file.footer().cached.at(group.span), group.span.start);
  if (group.chunkCount == 0 || !thrift::seekField(cursor, spec::kRowGroup["file_offset"])) return;
  const int64_t stated = cursor.zigzag();
  const Chunk first = file.chunk({rowGroup, 0});
  if (first.fault || first.span.empty() || std::cmp_equal(stated, first.span.start)) return;
  findings.note("false-group-offset", path + "/file_offset");
}

[[gnu::noinline]] void ofChunk(const File& file, const Chunk& chunk, bool alone, Findings& findings) {
  findings.subject = Subject::of(chunk);
  ofThriftAt(file, chunk.described, spec::kColumnChunk, paths::chunkInFooter(chunk.id), findings);
  if (chunk.filePath) findings.note("summary-file", paths::chunkInFooter(chunk.id) + "/file_path");
  if (chunk.fault && chunk.fault->code == "missing-key")
    findings.note("encrypted-column", paths::chunkInFooter(chunk.id));
  if (chunk.fault) return;
  const auto note = [&](const char* name, std::string_view field) {
    if (name != nullptr) findings.note(name, format("{}/{}", chunk.metadataPath(), field));
  };
  if (chunk.encodings >> (static_cast<int>(Encoding::Alp) + 1) != 0) note("unknown-listed-encoding", "encodings");
  if (chunk.numValues == 0) return;
  note(propertyOfCodec(chunk.codec), "codec");
  if (chunk.dictionaryPageOffset == 0) note("zero-dictionary-offset", "dictionary_page_offset");
  if (!alone) return;
  for (const Encoding encoding : {Encoding::DeltaByteArray, Encoding::ByteStreamSplit, Encoding::Alp,
                                  Encoding::RleDictionary, Encoding::PlainDictionary}) {
    if ((chunk.encodings >> static_cast<int>(encoding) & 1) != 0)
      note(propertyOfEncoding(encoding, chunk.type), "encodings");
  }
  const Bounds bounds = trustedBounds(file, *chunk.column, readStatistics(chunk.statistics), &chunk);
  ofExtremes(file, chunk, bounds.min, bounds.max, findings);
}

[[gnu::noinline]] void ofPage(const File& file, const Chunk& chunk, const Page& page, const DecodedPage* decoded,
                              Findings& findings) {
  const PageHeader& header = page.header;
  const SchemaNode& column = *chunk.column;
  const auto note = [&](const char* name) {
    if (name != nullptr && !findings.hasNoted(name))
      findings.note(name, page.path(chunk) + "/header", Span{page.span.start, page.bodyStart});
  };
  if (page.bodyStart - page.span.start > kLongPageHeader) note("long-page-header");
  if (header.type == PageType::Index) return note("index-page");
  if (!header.holdsValues()) return note("unknown-page-type");
  if (!header.isData() && header.encoding == Encoding::RleDictionary) note("mislabelled-dictionary");
  if (header.isData()) note(propertyOfEncoding(header.encoding, chunk.type));
  if (header.type == PageType::Data &&
      ((column.maxDefinition > 0 && header.definitionEncoding == Encoding::BitPacked) ||
       (column.maxRepetition > 0 && header.repetitionEncoding == Encoding::BitPacked)))
    note("bit-packed-levels");
  if (header.type == PageType::DataV2 && ((column.maxDefinition == 0 && header.definitionBytes > 0) ||
                                          (column.maxRepetition == 0 && header.repetitionBytes > 0)))
    note("unneeded-levels");
  if (header.type == PageType::DataV2 && !header.isCompressed && chunk.codec != Codec::Uncompressed &&
      file.writer().has(WriterBug::MislabelledCompression))
    note("mislabelled-compression");
  if (decoded == nullptr) return;
  if (column.meaning() == Logical::Null && decoded->values.count > 0 && header.isData() &&
      !findings.hasNoted("value-in-null-type"))
    findings.note("value-in-null-type", page.path(chunk) + "/body", page.body());
  for (const auto& [leniency, span, isDecompressed] : decoded->tolerated) {
    const char* name = kLeniencyNames[static_cast<size_t>(leniency)];
    if (findings.hasNoted(name)) continue;
    if (span.empty()) {
      findings.note(name, page.path(chunk), page.span);
    } else {
      findings.note(name, page.path(chunk), span,
                    isDecompressed ? decompressedSpace(chunk, page) : bodySpace(chunk, page));
    }
  }
}

[[gnu::noinline]] void ofExtremes(const File& file, const Chunk& chunk, std::optional<Bytes> min,
                                  std::optional<Bytes> max, Findings& findings) {
  const SchemaNode& column = *chunk.column;
  for (const std::optional<Bytes>& extreme : {min, max}) {
    if (!extreme || !hasRightSize(column, *extreme)) continue;
    const uint8_t* value = extreme->data();
    bool isAncient = false;
    if (column.physical() == PhysicalType::Int96) {
      const int64_t day = load<int32_t>(value + 8) - kJulianDayOfEpoch;
      const __int128_t nanos = __int128_t{day} * kSecondsInDay * 1'000'000'000 + load<int64_t>(value);
      if (nanos < INT64_MIN || nanos > INT64_MAX) findings.note("distant-int96", chunk.path());
      isAncient = day < kFirstGregorianDay;
    } else if (column.meaning() == Logical::Date) {
      isAncient = load<int32_t>(value) < kFirstGregorianDay;
    } else if (column.meaning() == Logical::Timestamp && column.physical() == PhysicalType::Int64) {
      const auto ticks = load<int64_t>(value);
      const bool isFar = ticks > INT64_MAX / 1000 || ticks < INT64_MIN / 1000;
      if (isFar && column.logical.unit == TimeUnit::Millis) findings.note("distant-timestamp", chunk.path());
      isAncient = column.logical.utc && ticks / ticksInSecond(column.logical.unit) < kFirstGregorianDay * kSecondsInDay;
    } else if (isNarrowInteger(column) && narrowed(column.logical, load<int32_t>(value)) != load<int32_t>(value) &&
               !column.logical.isSigned) {
      findings.note("narrow-integer-overflow", chunk.path());
    }
    if (isAncient && usesJulianCalendar(file, column.physical() == PhysicalType::Int96))
      findings.note("legacy-calendar", chunk.path());
  }
}

}  // namespace underlay::check::properties
