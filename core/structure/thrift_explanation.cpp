#include "format/spec/footer.hpp"
#include "format/spec/pages.hpp"
#include "structure/readings.hpp"
#include "structure/thrift_value.hpp"
#include "text/format.hpp"
#include "values/bounds.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

using thrift::Wire;

std::string typeMeaning(uint8_t header) {
  return format("type {}: {}", header & 15, thrift::nameOf(static_cast<Wire>(header & 15)));
}

void explainFieldHeader(const ThriftValue& value, Explanation& out) {
  const Span first{value.span.start, value.span.start + 1};
  const uint8_t header = value.cached.at(first)[0];
  const int delta = header >> 4;
  const std::string_view name = value.field != nullptr ? value.field->name : "unknown";
  Reading reading =
      plainReading(value.cached, first, "Field header",
                   delta > 0 ? format("id {} + {} = {}, which is {}", value.previousId, delta, value.id, name)
                             : format("the id is written out next: {}, which is {}", value.id, name));
  if (thrift::isBool(value.wire)) reading.text += "; a boolean's value is its type";
  reading.fields = {{bitText(delta, 4), delta > 0 ? format("id delta {}", delta) : "no delta"},
                    {bitText(header, 4), typeMeaning(header)}};
  out.readings.push_back(std::move(reading));
  if (delta == 0) out.readings.push_back(varintReading(value.cached, {first.end, value.valueStart}, "Field id", true));
}

void explainListHeader(const ThriftValue& value, Explanation& out) {
  const Span first{value.valueStart, value.valueStart + 1};
  const uint8_t header = value.cached.at(first)[0];
  const bool isLong = header >> 4 == 15;
  Reading reading = plainReading(value.cached, first, "List header",
                                 isLong ? "15 means that the size follows" : plural(header >> 4, "element"));
  reading.fields = {
      {bitText(header >> 4, 4), isLong ? "size follows" : format("size {}", header >> 4)},
      {bitText(header, 4), thrift::isBool(static_cast<Wire>(header & 15)) ? "booleans" : typeMeaning(header)}};
  out.readings.push_back(std::move(reading));
  if (isLong) out.readings.push_back(varintReading(value.cached, {first.end, value.span.end}, "Size", false));
}

std::string_view whyEntryIsUnreliable(Work& work, const ThriftValue& value, const Chunk& chunk) {
  const std::optional<ColumnIndex> index = loadColumnIndex(work, *value.file, chunk);
  if (!index || value.ordinal >= index->nullPages.size()) return "";
  const std::string_view whyUnreliable = whyIndexIsUnreliable(*chunk.column, *index, index->nullPages.size());
  if (!whyUnreliable.empty()) return whyUnreliable;
  if (index->nullPages[value.ordinal]) return "the page is said to hold only nulls, so this is a placeholder";
  return trustedBounds(*value.file, *chunk.column, *index, value.ordinal).whyUnreliable;
}

/// Whether pruning can use a minimum or maximum, which also depends on the other of the two.
std::string_view whyBoundIsUnreliable(Work& work, const ThriftValue& value) try {
  if (!value.rowGroup || *value.rowGroup >= value.file->rowGroups().size()) return "";
  const Chunk chunk = value.file->chunk({*value.rowGroup, *value.column});
  if (!value.isField()) return whyEntryIsUnreliable(work, value, chunk);
  Statistics pair = readStatistics(value.cached.at({value.structStart, value.cached.span().end}));
  if (value.field->name.ends_with("_value")) {
    pair.oldMin = pair.oldMax = std::nullopt;
  } else {
    pair.min = pair.max = std::nullopt;
  }
  const Bounds bounds = trustedBounds(*value.file, *chunk.column, pair, value.inChunkMetadata ? &chunk : nullptr);
  return (value.field->name.starts_with("min") ? bounds.min : bounds.max) ? "" : bounds.whyUnreliable;
} catch (const Fault&) {
  return "its statistics are damaged";
}

void explainStatistic(Work& work, const ThriftValue& value, const SchemaNode& leaf, Explanation& out) {
  std::string_view whyUnreliable;
  if (value.type.hint == spec::Bound && value.wire == Wire::Binary) {
    out.facts.emplace_back("Read as", typeName(leaf));
    whyUnreliable = whyBoundIsUnreliable(work, value);
  } else if (value.field->name.starts_with("null_count") && value.wire == Wire::I64) {
    whyUnreliable = whyNullCountIsUnreliable(*value.file, leaf, static_cast<uint64_t>(value.cursor().zigzag()));
  }
  if (!whyUnreliable.empty()) out.facts.emplace_back(kUnreliableLabel, whyUnreliable);
}

void explainSchemaElement(const SchemaNode& node, Explanation& out) {
  if (node.parent == nullptr) return;
  out.facts.emplace_back(node.isLeaf() ? format("Column {}", node.firstColumn) : "Group", node.dottedName());
  if (node.logical.kind == Logical::File || node.parent->logical.kind == Logical::File) {
    out.facts.emplace_back("FILE", "Refers to bytes inline, in this file or in another, which is never fetched");
  }
  out.facts.emplace_back("Maximum definition level", std::to_string(node.maxDefinition));
  out.facts.emplace_back("Maximum repetition level", std::to_string(node.maxRepetition));
  out.links.push_back({"Its parent", paths::schemaElement(node.parent->index)});
}

void linkToSubject(const ThriftValue& value, Explanation& out) {
  const thrift::StructSpec* members = value.type.isList ? nullptr : value.type.members;
  if (!value.rowGroup || *value.rowGroup >= value.file->rowGroups().size()) return;
  if (members == &spec::kRowGroup)
    out.links.push_back({"The row group's bytes", format("row_group/{}", *value.rowGroup)});
  if (!value.column) return;
  const Chunk chunk = value.file->chunk({*value.rowGroup, *value.column});
  if (chunk.filePath) return;
  if ((members == &spec::kColumnChunk || members == &spec::kColumnMetaData) && !chunk.span.empty()) {
    out.links.push_back({"The chunk's pages", chunk.path()});
  }
  const bool inColumnIndex =
      value.field >= std::begin(spec::kColumnIndexFields) && value.field < std::end(spec::kColumnIndexFields);
  const bool isPageEntry = !value.isField() && inColumnIndex && !value.field->name.ends_with("histograms");
  if (members == &spec::kPageLocation || isPageEntry) {
    out.links.push_back({format("Page {}", value.ordinal), format("{}/page/{}", chunk.path(), value.ordinal)});
  }
}

void linkToTarget(const ThriftValue& value, Explanation& out) {
  const int64_t offset = value.cursor().zigzag();
  const bool inOtherFile = value.rowGroup && value.column && *value.rowGroup < value.file->rowGroups().size() &&
                           value.file->chunk({*value.rowGroup, *value.column}).filePath;
  if (inOtherFile) {
    out.facts.emplace_back("Points at", "another file");
  } else if (offset == 0) {
    out.facts.emplace_back("Points at", "nothing: writers put 0 for none");
  } else if (const auto at = static_cast<uint64_t>(offset); at < value.file->source().size) {
    Link& link = out.links.emplace_back("", "", Span{at, at + 1});
    if (value.rowGroup && *value.rowGroup < value.file->rowGroups().size())
      link.chunk = ChunkId{*value.rowGroup, value.column.value_or(0)};
  } else {
    out.facts.emplace_back("Points at", "a place outside the file");
  }
}

}  // namespace

void explainBytes(const ThriftValue& value, Explanation& out) {
  if (value.isField()) explainFieldHeader(value, out);
  const Span body{value.valueStart, value.span.end};
  if (thrift::isList(value.wire)) return explainListHeader(value, out);
  if (body.empty() || value.wire == Wire::Struct) return;
  Node shown;
  summarise(value, shown);
  if (thrift::isVarint(value.wire)) {
    out.readings.push_back(varintReading(value.cached, body, "Value", true));
    if (!value.type.names.empty() || value.type.hint == spec::Checksum)
      out.readings.back().text += ", which is " + shown.summary;
  } else if (value.wire == Wire::Binary) {
    out.readings.push_back(varintReading(value.cached, body, "Length", false));
    const Span content{out.readings.back().span.end, body.end};
    if (!content.empty()) out.readings.push_back(plainReading(value.cached, content, "Bytes", shown.summary));
  } else {
    out.readings.push_back(plainReading(value.cached, body, "Value", shown.summary));
  }
}

void explainMeaning(Work& work, const ThriftValue& value, Explanation& out) {
  const thrift::StructSpec* members = value.type.members;
  const bool ownMeaning =
      value.field != nullptr && !value.field->meaning.empty() && (value.isField() || members == nullptr);
  if (ownMeaning) {
    out.meaning = value.field->meaning;
  } else if (members != nullptr) {
    out.meaning = members->meaning;
  } else if (value.id == INT16_MAX || value.id == -16384) {
    out.meaning = "The field that the format reserves for extensions. Readers that do not know its contents skip it.";
  } else {
    out.meaning =
        "A field that parquet.thrift does not have, at least with this type. Its type tells a reader how to skip it.";
  }
  const std::string_view element =
      members != nullptr ? members->name : thrift::nameOf(thrift::isBool(value.wire) ? Wire::True : value.type.wire);
  if (value.field != nullptr || members != nullptr) {
    const std::string_view name = element == "true" ? "bool" : value.type.hint == spec::Text ? "string" : element;
    const std::string type = value.type.isList ? format("list<{}>", name) : std::string(name);
    out.facts.emplace_back(
        "Thrift",
        value.isField() ? format("{}: {} {}", value.id, value.field->required ? "required" : "optional", type) : type);
  }
  if (value.leaf() != nullptr) out.facts.emplace_back("Column", value.leaf()->dottedName());
  if (value.leaf() != nullptr && value.field != nullptr) explainStatistic(work, value, *value.leaf(), out);
  if (value.type.hint == spec::Offset && thrift::isVarint(value.wire)) linkToTarget(value, out);
  if (members == &spec::kSchemaElement && !value.type.isList && value.ordinal < value.file->schema().nodes().size()) {
    explainSchemaElement(value.file->schema().nodes()[value.ordinal], out);
  }
  linkToSubject(value, out);
}

}  // namespace underlay
