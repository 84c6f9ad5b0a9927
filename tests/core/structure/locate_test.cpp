#include <catch2/catch_test_macros.hpp>
#include <map>
#include <set>

#include "structure/tree.hpp"
#include "support/fixture_files.hpp"
#include "text/format.hpp"
#include "values/chunk_reader.hpp"
#include "values/column_cursor.hpp"

// Rebuilds each value from nothing but the bytes that `locate` names and its encoding's header fields. The values that
// it is compared with are those that values/rows_test.cpp compares with pyarrow's.
namespace underlay::testing {
namespace {

class Rebuilder {
 public:
  Rebuilder(Host& host, const SchemaNode& column) : host_(host), column_(column) {}

  /// The PLAIN bytes of each value of a row. Rows must come in order, since deltas build on the value before.
  std::vector<std::string> valuesOf(const Json& spans) {
    std::vector<std::string> values;
    size_t streamItem = 0;
    for (const Json& span : spans) {
      if (span["role"] != "value") continue;
      std::string path = span["path"];
      // Items of no bits are located at their block or vector.
      if (span["bit_end"] == 0) path += path.contains("/block") ? "/miniblock" : "/packed";
      const std::string bytes = bytesOf(span);
      if (path.contains("/stream")) {
        if (path.ends_with("/stream/0") || path.ends_with("/stream")) values.emplace_back();
        values[streamItem++ % values.size()] += bytes;
      } else if (path.contains("/exceptions/")) {
        values.back() = bytes;
      } else {
        values.push_back(previous_ = rebuild(span, path, bytes));
      }
    }
    return values;
  }

  std::string bytesOf(const Json& span) {
    const auto [space, isNew] = spaces_.try_emplace(span["space"].get<std::string>());
    if (isNew) space->second = host_.run("bytes", {{"space", space->first}, {"start", 0}, {"end", 1 << 20}}).bulk;
    const auto start = span["start"].get<size_t>();
    const auto end = span["end"].get<size_t>();
    if (end > space->second.size()) FAIL("a span lies outside its space: " << dump(span));
    return space->second.substr(start, end - start);
  }

  uint64_t bitsOf(const Json& span) {
    const std::string bytes = bytesOf(span);
    uint64_t bits = 0;
    for (unsigned at = span["bit_end"]; at-- > span["bit_start"];)
      bits = bits << 1 | (static_cast<uint8_t>(bytes[at / 8]) >> at % 8 & 1);
    return bits;
  }

 private:
  /// A header field of the block or vector that a path lies in.
  int64_t fieldNear(const std::string& path, const std::string& marker, const std::string& field) {
    const auto [known, isNew] = fields_.try_emplace(path.substr(0, path.rfind(marker)) + "/" + field);
    if (isNew) known->second = nodeAt(host_, known->first)["value"];
    return known->second;
  }

  template <class T>
  std::string plain(T value) const {
    return {reinterpret_cast<const char*>(&value), std::min<size_t>(sizeof value, column_.valueWidth())};
  }

  std::string rebuildAlp(const Json& span, const std::string& path) {
    const auto encoded =
        static_cast<int64_t>(bitsOf(span) + static_cast<uint64_t>(fieldNear(path, "/packed", "frame_of_reference")));
    const std::string factor = format("1e{}", fieldNear(path, "/packed", "factor"));
    const std::string exponent = format("1e-{}", fieldNear(path, "/packed", "exponent"));
    if (column_.valueWidth() == 8) return plain(static_cast<double>(encoded) * std::stod(factor) * std::stod(exponent));
    return plain(static_cast<float>(static_cast<int32_t>(encoded)) * std::stof(factor) * std::stof(exponent));
  }

  std::string rebuild(const Json& span, const std::string& path, const std::string& bytes) {
    if (path.ends_with("/first_value")) return plain(Cursor(asBytes(bytes)).zigzag());
    if (path.contains("/miniblock")) {
      return plain(loadUnsigned(asBytes(previous_)) +
                   static_cast<uint64_t>(fieldNear(path, "/miniblock", "min_delta")) + bitsOf(span));
    }
    if (path.contains("/vector")) return rebuildAlp(span, path);
    if (column_.physical() == PhysicalType::Boolean)
      return span["bit_start"].is_null() ? bytes.substr(bytes.size() - 1) : plain(bitsOf(span));
    return bytes;
  }

  Host& host_;
  const SchemaNode& column_;
  std::string previous_;
  std::map<std::string, std::string> spaces_;
  std::map<std::string, int64_t> fields_;
};

/// Collects which rows `locate` puts in each byte, then asks the tree for the way back.
class RowsByByte {
 public:
  void add(uint64_t row, const Json& spans) {
    for (const Json& span : spans) {
      // An entry of the dictionary belongs to no row.
      if (span["path"].get_ref<const std::string&>().contains("dictionary_page")) continue;
      const auto start = span["start"].get<uint64_t>();
      const auto end = span["end"].get<uint64_t>();
      auto& rows = rows_[span["space"] == "file" ? "" : span["space"].get<std::string>()];
      // Every byte of packed bits, since each may be shared with other neighbours; otherwise the first and the last.
      for (uint64_t at = start; at < end; ++at) {
        if (at == start || at + 1 == end || !span["bit_start"].is_null()) rows[at].insert(row);
      }
    }
  }

  void requireWayBack(Work& work, Tree& tree, uint32_t column) const {
    for (const auto& [space, bytes] : rows_) {
      for (const auto& [offset, rows] : bytes) {
        const Span byte{offset, offset + 1};
        const std::optional<Cells> cells = tree.explain(work, tree.around(work, space, byte), byte).cells;
        const bool agrees = cells && cells->column == column && cells->firstRow == *rows.begin() &&
                            cells->lastRow == *rows.rbegin() &&
                            (cells->rows.empty() || std::ranges::equal(cells->rows, rows));
        if (!agrees) FAIL("byte " << offset << " of '" << space << "' does not lead back to row " << *rows.begin());
      }
    }
  }

 private:
  std::map<std::string, std::map<uint64_t, std::set<uint64_t>>> rows_;
};

std::vector<std::string> decodedValues(Work& work, ColumnCursor& cursor, uint64_t row, const SchemaNode& column) {
  std::vector<std::string> values;
  for (cursor.load(work, row); !cursor.atEnd(); cursor.next()) {
    if (cursor.definition() == column.maxDefinition) values.emplace_back(asText(cursor.value()));
  }
  return values;
}

void requireLocated(Work& work, Host& host, const File& file, Tree& tree, ChunkId id) {
  const SchemaNode& column = file.schema().column(id.column);
  ColumnCursor cursor(std::make_shared<ChunkReader>(file, file.chunk(id)));
  const Chunk& chunk = cursor.reader().chunk();
  const bool storesSuffixes = (chunk.encodings >> static_cast<int>(Encoding::DeltaByteArray) & 1) != 0;
  Rebuilder rebuilder(host, column);
  RowsByByte rowsByByte;
  std::string previous;
  for (uint64_t row = 0; row < chunk.numRows; ++row) {
    host.runsHostile = row % 11 == 0;
    const Json located =
        host.call("locate_cell", {{"row", chunk.firstRow + row}, {"column", column.dottedName()}, {"limit", 20'000}});
    const Json& spans = located["spans"];
    rowsByByte.add(chunk.firstRow + row, spans);
    const std::vector<std::string> expected = decodedValues(work, cursor, row, column);
    std::vector<std::string> rebuilt = rebuilder.valuesOf(spans);
    for (size_t at = 0; storesSuffixes && at < std::min(rebuilt.size(), expected.size()); ++at) {
      previous = rebuilt[at] = previous.substr(0, expected[at].size() - rebuilt[at].size()) + rebuilt[at];
    }
    if (rebuilt != expected) FAIL(chunk.name() << ", row " << row << ": " << dump(spans));
    const bool hasLevels =
        std::ranges::any_of(spans, [](const Json& span) { return span["role"] == "definition_level"; });
    if (hasLevels != (column.maxDefinition > 0)) FAIL(chunk.name() << ", row " << row << " lacks its levels");
  }
  rowsByByte.requireWayBack(work, tree, id.column);
}

/// Takes every fourth column chunk of the fixtures, so that the four parts can run side by side.
void requireEveryValueLocated(unsigned part) {
  unsigned chunks = 0;
  for (const std::string& name : fixtureNamesWithRows()) {
    CAPTURE(name);
    const FixtureFile fixture(name);
    const auto host = fixture.open();
    CachedFile cached(fixture.bytes, fixture.keys);
    REQUIRE(cached.file->readable());
    ReaderCache readerCache;
    ChunkReaders readers(*cached.file, readerCache);
    Tree tree(readers);
    for (uint32_t column = 0; column < cached.file->schema().columns().size(); ++column) {
      for (uint32_t rowGroup = 0; rowGroup < cached.file->rowGroups().size(); ++rowGroup) {
        if (chunks++ % 4 == part) requireLocated(cached.work, *host, *cached.file, tree, {rowGroup, column});
      }
    }
  }
}

TEST_CASE("every value of every fixture leads to its bits, and those back to its row (1 of 4)") {
  requireEveryValueLocated(0);
}
TEST_CASE("every value of every fixture leads to its bits, and those back to its row (2 of 4)") {
  requireEveryValueLocated(1);
}
TEST_CASE("every value of every fixture leads to its bits, and those back to its row (3 of 4)") {
  requireEveryValueLocated(2);
}
TEST_CASE("every value of every fixture leads to its bits, and those back to its row (4 of 4)") {
  requireEveryValueLocated(3);
}

TEST_CASE("legacy BIT_PACKED levels are located from each byte's top bit") {
  const FixtureFile fixture("cases/legacy-bit-packed-levels");
  const auto host = fixture.open();
  const CachedFile cached(fixture.bytes);
  size_t compared = 0;
  for (const SchemaNode* column : cached.file->schema().columns()) {
    for (size_t row = 0;
         column->maxDefinition == 1 && column->maxRepetition == 0 && row < fixture.manifest["rows"].size();
         ++row, ++compared) {
      const Json level = host->call("locate_cell", {{"row", row}, {"column", column->dottedName()}})["spans"].at(0);
      REQUIRE(level["msb_first"] == true);
      const int bit = fixture.bytes[level["start"]] >> (7 - level["bit_start"].get<int>()) & 1;
      CHECK(bit == (fixture.manifest["rows"][row][column->path()[0]].is_null() ? 0 : 1));
    }
  }
  CHECK(compared > 0);
}

TEST_CASE("a dictionary index's bits name the entry that holds the value") {
  const FixtureFile fixture("samples/pages-v1");
  const auto host = fixture.open();
  const CachedFile cached(fixture.bytes);
  Rebuilder rebuilder(*host, cached.file->schema().column(1));
  for (size_t row = 0; row < fixture.manifest["rows"].size(); ++row) {
    const Json located = host->run("locate", {{"row", row}, {"column", "country"}}).lines().at(0);
    const Json& expected = fixture.manifest["rows"][row]["country"];
    CHECK(located["value"] == expected);
    for (const Json& span : located["spans"]) {
      if (span["bit_start"].is_null()) continue;
      if (span["role"] == "definition_level") CHECK(rebuilder.bitsOf(span) == (expected.is_null() ? 0 : 1));
      if (span["role"] != "dictionary_index") continue;
      CHECK(nodeAt(*host, format("row_group/0/column/1/dictionary_page/body/entries/value/{}",
                                 rebuilder.bitsOf(span)))["value"] == expected);
    }
  }
}

}  // namespace
}  // namespace underlay::testing
