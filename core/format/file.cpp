#include "format/file.hpp"

#include "bytes/utf8.hpp"
#include "format/joined_files.hpp"
#include "format/spec/encryption.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

void shiftChunk(Chunk& chunk, int64_t shift) {
  const auto moved = [&](auto offset) { return static_cast<decltype(offset)>(static_cast<uint64_t>(offset) + shift); };
  if (!chunk.span.empty()) chunk.span = {moved(chunk.span.start), moved(chunk.span.end)};
  chunk.dataPageOffset = moved(chunk.dataPageOffset);
  if (chunk.dictionaryPageOffset > 0) chunk.dictionaryPageOffset = moved(*chunk.dictionaryPageOffset);
  chunk.offsetIndex = chunk.columnIndex = std::nullopt;
  chunk.bloomOffset = std::nullopt;
}

}  // namespace

File::File(ByteCache& source, Keys keys, uint64_t tail)
    : source_(source), keys_(std::move(keys)), trailer_(readTrailer(source, tail)), fault_(trailer_.fault) {
  // A footer key without metadata has no name in the file, so it may be given under none.
  if (const auto unnamed = keys_.byId.find(""); unnamed != keys_.byId.end())
    keys_.byId.try_emplace("footer", unnamed->second);
  if (fault_) return;
  loadFooter();
  // An encrypted file's pages are authenticated, so another file's are never taken for them.
  if (fault_ || encryption_) return;
  fault_ = detectJoinedFiles(*this);
  // The footer's offsets lead into another file, so nothing may be read by them.
  if (fault_) schema_ = Schema();
}

File::File(ByteCache& source, Span footer) : source_(source) {
  trailer_.footer = footer;
  loadFooter();
}

void File::loadFooter() {
  stored_ = source_.require(trailer_.footer, Phase::Footer, "the rest of the footer, whose length the trailer gave");
  const auto attempt = [&](auto&& step) {
    try {
      step();
    } catch (Fault& fault) {
      if (fault_) return;
      fault.message = (fault.kind == FaultKind::Damaged ? "the footer is damaged: " : "the footer cannot be used: ") +
                      fault.message;
      if (fault.path.empty()) fault.path = footer_.cached.owner ? "footer" : paths::encrypted("footer");
      if (!fault.span) fault.span = footer_.cached.owner ? footer_.cached.span() : trailer_.footer;
      fault.space = footer_.space;
      fault_ = std::move(fault);
    }
  };
  attempt([&] { readFooter(); });
  attempt([&] { schema_ = Schema(footer_.schema); });
  writer_ = Writer(footer_.createdBy.value_or(""));
}

void File::readFooter() {
  if (trailer_.footerIsEncrypted) {
    decryptFooter();
    return skimFooter(footer_);
  }
  footer_.cached = stored_;
  skimFooter(footer_);
  encryption_ = footer_.encryption;
  footerKeyMetadata_ = footer_.signingKeyMetadata;
  if (encryption_ && keys_.byId.contains(footerKeyId())) {
    Cipher(*encryption_, keys_, footerKeyId())
        .verifyFooter(stored_.at({stored_.start, footer_.end}), stored_.slice({footer_.end, stored_.span().end}));
  }
}

void File::decryptFooter() {
  Cursor cursor = stored_.cursor();
  EncryptionAlgorithm algorithm;
  thrift::readStruct(cursor, [&](thrift::Field field) {
    switch (field.key()) {
      case spec::kFileCryptoMetaData["encryption_algorithm"]: algorithm = readEncryptionAlgorithm(cursor); break;
      case spec::kFileCryptoMetaData["key_metadata"]: footerKeyMetadata_ = thrift::readBinary(cursor); break;
      default: return false;
    }
    return true;
  });
  if (algorithm.id == 0) throwDamaged("missing-field", "the magic says PARE, but no encryption algorithm is named");
  encryption_ = algorithm;
  footerModuleStart_ = cursor.position();
  footer_.cached = Cipher(algorithm, keys_, footerKeyId()).decrypt(stored_.slice(cursor.restSpan()), Module::Footer);
  footer_.space = paths::decryptedSpace("footer");
}

void File::requireReadable() const {
  if (!readable() && fault_) throw Fault(*fault_);
}

uint64_t File::numRows() const {
  return rowGroups().empty() ? 0 : rowGroups().back().firstRow + rowGroups().back().numRows;
}

uint32_t File::rowGroupOf(uint64_t row) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(rowGroups(), row, {}, &RowGroup::firstRow) -
                               rowGroups().begin() - 1);
}

Span File::dataSpan() const {
  uint64_t end = source_.size() - (trailer_.hasMagic ? kTrailerBytes : 0);
  if (!trailer_.footer.empty()) end = trailer_.footer.start;
  return {std::min(end, trailer_.beginsWithMagic ? kMagicBytes : 0), end};
}

Chunk File::chunk(ChunkId id) const {
  constexpr uint64_t kEffortOfChunk = 256;
  source_.work().spend(kEffortOfChunk);
  const RowGroup& group = rowGroups()[id.rowGroup];
  Chunk chunk;
  chunk.id = id;
  chunk.column = id.column < schema_.columns().size() ? &schema_.column(id.column) : nullptr;
  chunk.firstRow = group.firstRow;
  chunk.numRows = group.numRows;
  chunk.described = group.span;
  try {
    if (id.column >= group.chunkCount)
      throwDamaged("missing-chunk", "the row group lists only " + plural(group.chunkCount, "chunk"));
    const uint32_t start = footer_.chunkStarts[group.firstChunk + id.column];
    Cursor cursor(footer_.cached.bytes.subspan(start), footer_.cached.start + start);
    readColumnChunk(cursor, chunk);
    if (chunk.encrypted() && !chunk.filePath) unlock(chunk);
    if (shift_) shiftChunk(chunk, *shift_);
    validate(chunk);
  } catch (Fault& fault) {
    fault.message = chunk.name() + ": " + fault.message;
    if (!fault.span) fault.span = chunk.described;
    const std::string path =
        id.column < group.chunkCount ? paths::chunkInFooter(id) : paths::rowGroupInFooter(id.rowGroup);
    chunk.fault = std::make_shared<const Fault>(placed(std::move(fault), path, footer_.space));
  }
  return chunk;
}

void File::unlock(Chunk& chunk) const {
  if (!encryption_) throwDamaged("missing-field", "it is marked as encrypted, but the footer names no algorithm");
  auto cipher = std::make_shared<const Cipher>(*encryption_, keys_, keyIdOfChunk(chunk), chunk.id);
  if (!chunk.encryptedMetadata.bytes.empty()) {
    chunk.decryptedMetadata = cipher->decrypt(chunk.encryptedMetadata, Module::ColumnMetaData);
    Cursor cursor = chunk.decryptedMetadata.cursor();
    try {
      readColumnMetaData(cursor, chunk);
    } catch (Fault& fault) {
      throw placed(std::move(fault), chunk.metadataPath(), paths::decryptedSpace(chunk.metadataPath()));
    }
  }
  chunk.cipher = std::move(cipher);
}

void File::validate(Chunk& chunk) const {
  if (chunk.filePath) {
    chunk.span = {};
    chunk.offsetIndex = chunk.columnIndex = std::nullopt;
    chunk.bloomOffset = std::nullopt;
    throwUnsupported("external-chunk",
                     format("its pages are in another file, '{}'", shortened(utf8(asBytes(*chunk.filePath)), 200)));
  }
  if (!chunk.hasMetadata) throwDamaged("missing-field", "it has no meta_data");
  if (chunk.column == nullptr) throwDamaged("extra-chunk", "the schema has no column for it");
  if (chunk.span.empty() && (chunk.numValues != 0 || chunk.numRows != 0)) {
    throwDamaged("chunk-out-of-bounds",
                 format("its values are said to take {} bytes at offset {}", chunk.storedSize, chunk.dataPageOffset));
  }
  if (!chunk.span.empty() && !dataSpan().contains(chunk.span.start)) {
    throwDamaged("chunk-out-of-bounds", format("its pages are said to start at offset {}, but the data ends at {}",
                                               chunk.span.start, dataSpan().end));
  }
  if (chunk.type != chunk.column->physical()) {
    throwDamaged("type-mismatch", format("its type is {}, but the schema's is {}", nameOf(chunk.type),
                                         nameOf(chunk.column->physical())));
  }
}

Span File::bytesOf(const Chunk& chunk) const {
  if (chunk.span.empty()) return {};
  if (chunk.unlisted) return chunk.span;
  return Span{chunk.span.start, chunk.span.end + (writer_.has(WriterBug::UnderstatedChunk) ? kChunkOverrun : 0)}
      .clippedTo(dataSpan());
}

bool File::hasUnlistedPages() const {
  if (readable() || !trailer_.beginsWithMagic || (trailer_.footerIsEncrypted && encryption_)) return false;
  // A footer that is only past a limit is no reason to search the whole file.
  return fault_->kind == FaultKind::Damaged;
}

Chunk File::unlistedPages() const {
  Chunk chunk;
  chunk.unlisted = true;
  chunk.span = dataSpan();
  return chunk;
}

std::string File::keyIdOfChunk(const Chunk& chunk) const {
  if (chunk.key == ChunkKey::Footer) return footerKeyId();
  std::string dotted;
  if (chunk.column != nullptr) {
    for (const std::string& name : chunk.column->path()) dotted += (dotted.empty() ? "" : ".") + name;
  }
  return keyIdOf(chunk.keyMetadata, dotted);
}

}  // namespace underlay
