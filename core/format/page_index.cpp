#include "format/page_index.hpp"

#include "bytes/limits.hpp"
#include "format/spec/pages.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using thrift::Field;
using thrift::Wire;

std::string_view nounOf(Module module) {
  if (module == Module::ColumnIndex) return "ColumnIndex";
  return module == Module::OffsetIndex ? "OffsetIndex" : "Bloom filter";
}

Fault described(Fault fault, const Chunk& chunk, Module module) {
  fault.message = format("the {} of {}: {}", nounOf(module), chunk.name(), fault.message);
  return fault;
}

template <class Read>
auto parseIndex(Work& work, const File& file, const Chunk& chunk, Span stored, Module module, const std::string& path,
                Read&& read) {
  const CachedBytes cached = loadModule(work, file, chunk, stored, module, path);
  try {
    return read(cached);
  } catch (Fault& fault) {
    throw described(placed(std::move(fault), path, chunk.encrypted() ? paths::decryptedSpace(path) : ""), chunk,
                    module);
  }
}

PageLocation readPageLocation(Cursor& cursor) {
  const uint64_t start = cursor.position();
  int64_t offset = -1;
  int64_t size = -1;
  int64_t firstRow = -1;
  thrift::readStruct(cursor, [&](Field field) {
    switch (field.key()) {
      case spec::kPageLocation["offset"]: offset = cursor.zigzag(); break;
      case spec::kPageLocation["compressed_page_size"]: size = cursor.zigzag(); break;
      case spec::kPageLocation["first_row_index"]: firstRow = cursor.zigzag(); break;
      default: return false;
    }
    return true;
  });
  if (offset < 0 || size < 0 || firstRow < 0) {
    throwDamaged("bad-offset-index", "a page location lacks a field or has a negative one", cursor.since(start));
  }
  const auto from = static_cast<uint64_t>(offset);
  return {{from, from + static_cast<uint64_t>(size)}, static_cast<uint64_t>(firstRow)};
}

OffsetIndex readOffsetIndex(const CachedBytes& cached) {
  OffsetIndex out;
  Cursor cursor = cached.cursor();
  thrift::readStruct(cursor, [&](Field field) {
    if (field.key() != spec::kOffsetIndex["page_locations"]) return false;
    out.pages = thrift::readList(cursor, Wire::Struct, readPageLocation);
    return true;
  });
  return out;
}

ColumnIndex readColumnIndex(const CachedBytes& cached) {
  using spec::kColumnIndex;
  using thrift::readList;
  ColumnIndex out{cached};
  Cursor cursor = cached.cursor();
  thrift::readStruct(cursor, [&](Field field) {
    switch (field.key()) {
      case kColumnIndex["null_pages"]:
        out.nullPages = readList(cursor, Wire::True, [](Cursor& at) { return at.byte() == 1; });
        break;
      case kColumnIndex["min_values"]: out.mins = readList(cursor, Wire::Binary, thrift::readBinary); break;
      case kColumnIndex["max_values"]: out.maxes = readList(cursor, Wire::Binary, thrift::readBinary); break;
      case kColumnIndex["boundary_order"]: out.order = thrift::readAs<BoundaryOrder>(cursor); break;
      case kColumnIndex["null_counts"]: out.nullCounts = readList(cursor, Wire::I64, thrift::readAs<int64_t>); break;
      case kColumnIndex["nan_counts"]: out.nanCounts = readList(cursor, Wire::I64, thrift::readAs<int64_t>); break;
      case kColumnIndex["repetition_level_histograms"]:
        out.repetitionHistograms = readList(cursor, Wire::I64, thrift::readAs<int64_t>);
        break;
      case kColumnIndex["definition_level_histograms"]:
        out.definitionHistograms = readList(cursor, Wire::I64, thrift::readAs<int64_t>);
        break;
      default: return false;
    }
    return true;
  });
  return out;
}

}  // namespace

std::string_view whyOffsetsDoNotFit(const File& file, const Chunk& chunk, const OffsetIndex& index) {
  const std::vector<PageLocation>& pages = index.pages;
  if (pages.empty()) return "it lists no page";
  if (pages[0].span.start < chunk.span.start || !file.dataSpan().contains(chunk.span))
    return "its pages do not lie within the chunk";
  for (size_t i = 0; i < pages.size(); ++i) {
    const uint64_t nextStart = i + 1 < pages.size() ? pages[i + 1].span.start : chunk.span.end;
    if (pages[i].span.empty() || pages[i].span.end != nextStart)
      return "its pages do not follow one another to the chunk's end";
    if (pages[0].firstRow != 0 || index.rowsOf(i, chunk).empty())
      return "its first_row_index does not rise from 0 within the row group's rows";
  }
  return "";
}

std::string compareWithHistograms(const Chunk& chunk, OffsetIndex& offsets, const ColumnIndex& index) {
  // A row begins at each repetition level 0. Where nothing repeats, it begins at every definition level.
  const bool repeats = chunk.column->maxRepetition > 0;
  const std::vector<int64_t>& counts = repeats ? index.repetitionHistograms : index.definitionHistograms;
  const size_t levels = size_t{repeats ? chunk.column->maxRepetition : chunk.column->maxDefinition} + 1;
  if (counts.size() != offsets.pages.size() * levels) return "";
  std::string problem;
  uint64_t rows = 0;
  for (size_t page = 0; page < offsets.pages.size(); ++page) {
    if (problem.empty() && offsets.pages[page].firstRow != rows) {
      problem = format("it says that page {} begins at row {} of its row group, but the level histograms say {}", page,
                       offsets.pages[page].firstRow, rows);
    }
    for (size_t level = 0; level < (repeats ? 1 : levels); ++level)
      rows += static_cast<uint64_t>(counts[page * levels + level]);
  }
  // Histograms that do not add up are themselves false, and prove nothing.
  if (rows != chunk.numRows) return "";
  offsets.rowsConfirmed = problem.empty();
  return problem;
}

CachedBytes loadModule(Work& work, const File& file, const Chunk& chunk, Span stored, Module module,
                       const std::string& path) {
  if (chunk.encrypted() && !chunk.cipher) throw Fault(*chunk.fault);
  try {
    checkLimit("bytes in one index or filter", stored.size(), limits::kPageBytes);
    std::optional<CachedBytes> cached = work.find(file.source(), stored);
    if (!cached) work.ask(file.source(), {stored, Phase::Index, format("the {} of {}", nounOf(module), chunk.name())});
    return chunk.cipher ? chunk.cipher->decrypt(*cached, module) : *std::move(cached);
  } catch (Fault& fault) {
    throw described(placed(std::move(fault), chunk.encrypted() ? paths::encrypted(path) : path), chunk, module);
  }
}

std::optional<OffsetIndex> loadOffsetIndex(Work& work, const File& file, const Chunk& chunk) {
  if (!chunk.offsetIndex) return std::nullopt;
  return parseIndex(work, file, chunk, *chunk.offsetIndex, Module::OffsetIndex, paths::offsetIndex(chunk.id),
                    readOffsetIndex);
}

std::optional<ColumnIndex> loadColumnIndex(Work& work, const File& file, const Chunk& chunk) {
  if (!chunk.columnIndex) return std::nullopt;
  return parseIndex(work, file, chunk, *chunk.columnIndex, Module::ColumnIndex, paths::columnIndex(chunk.id),
                    readColumnIndex);
}

std::optional<OffsetIndex> loadFittingOffsetIndex(Work& work, const File& file, const Chunk& chunk) {
  try {
    std::optional<OffsetIndex> index = loadOffsetIndex(work, file, chunk);
    return index && whyOffsetsDoNotFit(file, chunk, *index).empty() ? std::move(index) : std::nullopt;
  } catch (const Fault&) {
    return std::nullopt;
  }
}

}  // namespace underlay
