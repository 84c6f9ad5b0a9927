#include "encoding/page_decoder.hpp"

#include <new>
#include <utility>

#include "codec/checksum.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr const char* kRepetitionMeaning =
    "For each entry, how deep the list is that it continues. Level 0 begins a new row.";
constexpr const char* kDefinitionMeaning =
    "For each entry, how many of the optional and repeated fields above it are present. Below the maximum it is a null "
    "or an empty list, and no value is stored.";

/// Decodes one kind of levels as a section of its own, and returns its size.
template <class Observer>
uint32_t readLevels(bool repetition, const LevelSection& section, Cursor& cursor, DecodedPage& out,
                    Observer& observer) {
  if (section.maxLevel == 0) return 0;
  const uint64_t start = cursor.position();
  observer.open(repetition ? "repetition_levels" : "definition_levels", start,
                repetition ? kRepetitionMeaning : kDefinitionMeaning);
  Buffer& storage = repetition ? out.repetitionStorage : out.definitionStorage;
  (repetition ? out.repetition : out.definition) = decodeLevels(section, cursor, storage, observer);
  observer.close(cursor.position());
  return static_cast<uint32_t>(cursor.position() - start);
}

}  // namespace

uint64_t DecodedPage::memory() const {
  return uint64_t{body.bytes.size()} + decompressedStorage.capacity() + repetitionStorage.capacity() +
         definitionStorage.capacity() + values.valueStorage.capacity() + values.viewStorage.capacity() +
         values.indexStorage.capacity();
}

std::string bodySpace(const Chunk& chunk, const Page& page) {
  return chunk.encrypted() ? paths::decryptedSpace(page.path(chunk) + "/body") : "";
}

std::string decompressedSpace(const Chunk& chunk, const Page& page) {
  return page.path(chunk) + (page.header.type == PageType::DataV2 ? "/body/compressed" : "/body");
}

Fault PageDecoder::located(Fault fault, const Page& page, std::string space) const {
  if (!fault.path.empty()) return fault;
  std::string rows;
  if (page.role == Page::Role::Data && page.at.rowsKnown) {
    const uint64_t first = chunk_.firstRow + page.at.rows;
    const uint64_t count = page.rowsByHeader(chunk_).value_or(0);
    rows = count > 0 ? format(" (rows {} to {})", first, first + count - 1) : format(" (from row {})", first);
  }
  if (!chunk_.isTrial()) fault.message = format("{}, {}{}: {}", chunk_.name(), page.name(), rows, fault.message);
  if (!fault.span) {
    fault.span = page.body().empty() ? page.span : page.body();
    space.clear();
  }
  return placed(std::move(fault), page.path(chunk_), std::move(space));
}

std::optional<Fault> PageDecoder::verifyChecksum(Work& work, const Page& page) {
  if (!page.header.crc || page.body().size() > limits::kPageBytes) return std::nullopt;
  const uint32_t computed = crc32Of(walker_.body(work, page).bytes);
  work.spend(page.body().size() / 2);
  if (computed == *page.header.crc) return std::nullopt;
  return located(makeFault("checksum-mismatch",
                           compared("crc32", *page.header.crc, computed,
                                    "its body at offset {} has the CRC-32 {actual:x}, but its header says {expected:x}",
                                    page.bodyStart)),
                 page, "");
}

const std::shared_ptr<const DecodedPage>& PageDecoder::dictionary(Work& work) {
  if (!dictionaryLoaded_) {
    // The first data page's offset, where the writer gave a true one, says how much to read.
    const uint64_t hint =
        std::cmp_less(chunk_.span.start, chunk_.dataPageOffset) ? chunk_.dataPageOffset - chunk_.span.start : 0;
    const Span expected = Span{chunk_.span.start, chunk_.span.start + std::min(hint, limits::kPageBytes)}.clippedTo(
        file_.bytesOf(chunk_));
    try {
      if (work.plan == nullptr)
        work.require(file_.source(), expected, Phase::Data, "the dictionary of " + chunk_.name());
      if (!dictionaryWalker_) dictionaryWalker_.emplace(file_, chunk_);
      if (Page first; dictionaryWalker_->peek(work, first) && first.role == Page::Role::Dictionary) {
        auto decoded = std::make_shared<DecodedPage>();
        decode(work, first, *decoded);
        dictionary_ = std::move(decoded);
      }
    } catch (Fault& fault) {
      dictionaryFault_ = std::move(fault);
    }
    dictionaryLoaded_ = true;
    dictionaryWalker_.reset();
  }
  if (dictionaryFault_) throw Fault(*dictionaryFault_);
  return dictionary_;
}

void PageDecoder::decode(Work& work, const Page& page, DecodedPage& out) {
  if (page.header.crc && page.sound()) {
    // The dictionary comes first, so that waiting for it does not repeat the checksum.
    if (page.header.isData() && usesDictionary(page.header.encoding)) dictionary(work);
    if (std::optional<Fault> mismatch = verifyChecksum(work, page)) throw *std::move(mismatch);
  }
  out.tolerated.clear();
  PageObservers<NullObserver> observers{.body = {&out.tolerated},
                                        .codec = {&out.tolerated},
                                        .decompressed = {.tolerated = &out.tolerated, .isDecompressed = true}};
  run(work, page, out, observers);
}

void PageDecoder::explain(Work& work, const Page& page, DecodedPage& out, PageObservers<Recorder>& observers) {
  run(work, page, out, observers);
}

void PageDecoder::catchUpPrefix(Work& work, const Page& page) {
  if (!prefixState_ || prefixState_->offset > page.span.start) {
    prefixState_ = WalkState{chunk_.span.start};
    prefix_.clear();
  }
  PageWalker walker(file_, chunk_, {.bodies = true});
  walker.state = *prefixState_;
  DecodedPage decoded;
  for (Page earlier; walker.state.offset < page.span.start && walker.peek(work, earlier); prefixState_ = walker.state) {
    if (earlier.role == Page::Role::Data && (!earlier.sound() || earlier.header.encoding == Encoding::DeltaByteArray)) {
      decode(work, earlier, decoded);
      if (const Batch& values = decoded.values; values.count > 0) {
        prefix_ = std::vector(values[values.count - 1].begin(), values[values.count - 1].end());
      }
    }
    walker.advance(work, earlier);
  }
}

template <class Observer>
void PageDecoder::run(Work& work, const Page& page, DecodedPage& out, PageObservers<Observer>& observers) {
  if (page.fault) throw Fault(*page.fault);
  if (chunk_.fault) throw Fault(*chunk_.fault);
  const PageHeader& header = page.header;
  out.slots = out.values.count = 0;
  out.repetition = out.definition = {};
  out.compressed = {};
  out.decompressed = {};
  bool inBodySpace = false;
  try {
    checkLimit("bytes in one page", std::max(header.storedSize, header.uncompressedSize), limits::kPageBytes);
    checkLimit("values in one page", header.numValues, limits::kPageValues);
    const bool needsDictionary = header.isData() && usesDictionary(header.encoding);
    if (needsDictionary || out.dictionary) out.dictionary = needsDictionary ? dictionary(work) : nullptr;
    if (header.encoding == Encoding::DeltaByteArray && file_.writer().has(WriterBug::CarriedPrefix))
      catchUpPrefix(work, page);
    out.body = walker_.body(work, page);
    if (chunk_.cipher) {
      out.body = chunk_.cipher->decrypt(out.body, header.isData() ? Module::DataPage : Module::DictionaryPage,
                                        page.at.ordinal);
    }
    inBodySpace = true;
    work.spend(uint64_t{header.uncompressedSize} + header.numValues);
    decodeSections(page, out, observers);
  } catch (Fault& fault) {
    if (out.decompressed.data() != nullptr) throw located(std::move(fault), page, decompressedSpace(chunk_, page));
    throw located(std::move(fault), page, inBodySpace ? bodySpace(chunk_, page) : "");
  } catch (const std::bad_alloc&) {
    throw located({"out-of-memory", format("its {} in {} need more memory than the reader can have",
                                           plural(header.numValues, "value"), byteSize(header.uncompressedSize))},
                  page, "");
  }
}

template <class Observer>
void PageDecoder::decodeSections(const Page& page, DecodedPage& out, PageObservers<Observer>& observers) {
  const PageHeader& header = page.header;
  const SchemaNode& column = *chunk_.column;
  Cursor cursor = out.body.cursor();
  Observer* observer = &observers.body;
  out.slots = header.numValues;
  out.repetitionBytes = out.definitionBytes = 0;
  uint64_t size = header.uncompressedSize;
  bool compressed = chunk_.codec != Codec::Uncompressed;
  const auto [repetitionLevels, definitionLevels] = levelSections(header, column.maxRepetition, column.maxDefinition);
  if (header.type == PageType::DataV2) {
    const uint64_t levelBytes = header.levelBytes();
    if (const uint64_t room = std::min<uint64_t>(size, cursor.remaining()); levelBytes > room) {
      throwDamaged("bad-page-header", compared("bytes", levelBytes, room,
                                               "its levels are said to take {expected:byte}, more than its body"));
    }
    Cursor repetition = cursor.section(out.repetitionBytes = header.repetitionBytes);
    Cursor definition = cursor.section(out.definitionBytes = header.definitionBytes);
    readLevels(true, repetitionLevels, repetition, out, *observer);
    readLevels(false, definitionLevels, definition, out, *observer);
    size -= levelBytes;
    compressed &= header.isCompressed || file_.writer().has(WriterBug::MislabelledCompression);
  }
  if (compressed && (cursor.remaining() > 0 || size > 0)) {
    out.compressed = cursor.restSpan();
    out.decompressed = decompress(chunk_.codec, cursor, size, out.decompressedStorage, observers.codec);
    cursor = Cursor(out.decompressed);
    observer = &observers.decompressed;
  } else if (compressed && header.type == PageType::DataV2) {
    observer->tolerate(Leniency::EmptyCompressedValues, {});
  }
  if (header.type == PageType::Data) {
    out.repetitionBytes = readLevels(true, repetitionLevels, cursor, out, *observer);
    out.definitionBytes = readLevels(false, definitionLevels, cursor, out, *observer);
  }
  ValueSection values{header.encoding,
                      column.physical(),
                      static_cast<uint32_t>(column.typeLength),
                      header.isData() && column.maxDefinition > 0 ? out.definition.atMax : out.slots,
                      out.dictionary ? &out.dictionary->values : nullptr,
                      prefix_};
  // A dictionary's entries are PLAIN, whichever of its names the writer gave.
  if (!header.isData() && usesDictionary(values.encoding)) values.encoding = Encoding::Plain;
  out.valueBytes = static_cast<uint32_t>(cursor.remaining());
  observer->open(header.isData() ? "values" : "entries", cursor.position(),
                 header.isData() ? "The entries that are not null, in the page's encoding."
                                 : "The chunk's distinct values. Data pages refer to them by their position here.");
  decodeValues(values, cursor, out.values, *observer);
  if (cursor.remaining() > 0 && values.count > 0) observer->tolerate(Leniency::SpareValueBytes, cursor.restSpan());
  observer->close(cursor.position());
}

}  // namespace underlay
