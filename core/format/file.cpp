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

File::File(Work& work, const Source& source, Keys keys, uint64_t tail) : source_(source) {
  parsed_->keys = std::move(keys);
  parsed_->trailer = readTrailer(work, source, tail);
  parsed_->fault = parsed_->trailer.fault;
  // A footer key without metadata has no name in the file, so it may be given under none.
  if (const auto unnamed = parsed_->keys.byId.find(""); unnamed != parsed_->keys.byId.end())
    parsed_->keys.byId.try_emplace("footer", unnamed->second);
  if (parsed_->fault) return;
  loadFooter(work);
  // An encrypted file's pages are authenticated, so another file's are never taken for them.
  if (parsed_->fault || parsed_->encryption) return;
  parsed_->fault = detectJoinedFiles(work, *this);
  // The footer's offsets lead into another file, so nothing may be read by them.
  if (parsed_->fault) parsed_->schema = Schema();
}

File::File(Work& work, const Source& source, Span footer) : source_(source) {
  parsed_->trailer.footer = footer;
  loadFooter(work);
}

void File::loadFooter(Work& work) {
  parsed_->stored = work.require(source_, parsed_->trailer.footer, Phase::Footer,
                                 "the rest of the footer, whose length the trailer gave");
  const auto attempt = [&](auto&& step) {
    try {
      step();
    } catch (Fault& fault) {
      if (parsed_->fault) return;
      fault.message = (fault.kind == FaultKind::Damaged ? "the footer is damaged: " : "the footer cannot be used: ") +
                      fault.message;
      if (fault.path.empty()) fault.path = parsed_->footer.cached.owner ? "footer" : paths::encrypted("footer");
      if (!fault.span)
        fault.span = parsed_->footer.cached.owner ? parsed_->footer.cached.span() : parsed_->trailer.footer;
      fault.space = parsed_->footer.space;
      parsed_->fault = std::move(fault);
    }
  };
  attempt([&] { readFooter(); });
  attempt([&] { parsed_->schema = Schema(parsed_->footer.schema); });
  parsed_->writer = Writer(parsed_->footer.createdBy.value_or(""));
}

void File::readFooter() {
  if (parsed_->trailer.footerIsEncrypted) {
    decryptFooter();
    return skimFooter(parsed_->footer);
  }
  parsed_->footer.cached = parsed_->stored;
  skimFooter(parsed_->footer);
  parsed_->encryption = parsed_->footer.encryption;
  parsed_->footerKeyMetadata = parsed_->footer.signingKeyMetadata;
  if (parsed_->encryption && parsed_->keys.byId.contains(footerKeyId())) {
    Cipher(*parsed_->encryption, parsed_->keys, footerKeyId())
        .verifyFooter(parsed_->stored.at({parsed_->stored.start, parsed_->footer.end}),
                      parsed_->stored.slice({parsed_->footer.end, parsed_->stored.span().end}));
  }
}

void File::decryptFooter() {
  Cursor cursor = parsed_->stored.cursor();
  EncryptionAlgorithm algorithm;
  thrift::readStruct(cursor, [&](thrift::Field field) {
    switch (field.key()) {
      case spec::kFileCryptoMetaData["encryption_algorithm"]: algorithm = readEncryptionAlgorithm(cursor); break;
      case spec::kFileCryptoMetaData["key_metadata"]: parsed_->footerKeyMetadata = thrift::readBinary(cursor); break;
      default: return false;
    }
    return true;
  });
  if (algorithm.id == 0) throwDamaged("missing-field", "the magic says PARE, but no encryption algorithm is named");
  parsed_->encryption = algorithm;
  parsed_->footerModuleStart = cursor.position();
  parsed_->footer.cached =
      Cipher(algorithm, parsed_->keys, footerKeyId()).decrypt(parsed_->stored.slice(cursor.restSpan()), Module::Footer);
  parsed_->footer.space = paths::decryptedSpace("footer");
}

void File::requireReadable() const {
  if (!readable() && parsed_->fault) throw Fault(*parsed_->fault);
}

uint64_t File::numRows() const {
  return rowGroups().empty() ? 0 : rowGroups().back().firstRow + rowGroups().back().numRows;
}

uint32_t File::rowGroupOf(uint64_t row) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(rowGroups(), row, {}, &RowGroup::firstRow) -
                               rowGroups().begin() - 1);
}

Span File::dataSpan() const {
  uint64_t end = source_.size - (parsed_->trailer.hasMagic ? kTrailerBytes : 0);
  if (!parsed_->trailer.footer.empty()) end = parsed_->trailer.footer.start;
  return {std::min(end, parsed_->trailer.beginsWithMagic ? kMagicBytes : 0), end};
}

Chunk File::chunk(ChunkId id) const {
  const RowGroup& group = rowGroups()[id.rowGroup];
  Chunk chunk;
  chunk.id = id;
  chunk.column = id.column < parsed_->schema.columns().size() ? &parsed_->schema.column(id.column) : nullptr;
  chunk.firstRow = group.firstRow;
  chunk.numRows = group.numRows;
  chunk.described = group.span;
  try {
    if (id.column >= group.chunkCount)
      throwDamaged("missing-chunk", compared("chunks", schema().columns().size(), group.chunkCount,
                                             "the row group lists only {actual:chunk}"));
    const uint32_t start = parsed_->footer.chunkStarts[group.firstChunk + id.column];
    Cursor cursor(parsed_->footer.cached.bytes.subspan(start), parsed_->footer.cached.start + start);
    readColumnChunk(cursor, chunk);
    if (chunk.encrypted() && !chunk.filePath) unlock(chunk);
    if (shift_) shiftChunk(chunk, *shift_);
    validate(chunk);
  } catch (Fault& fault) {
    fault.message = chunk.name() + ": " + fault.message;
    if (!fault.span) fault.span = chunk.described;
    const std::string path =
        id.column < group.chunkCount ? paths::chunkInFooter(id) : paths::rowGroupInFooter(id.rowGroup);
    chunk.fault = std::make_shared<const Fault>(placed(std::move(fault), path, parsed_->footer.space));
  }
  return chunk;
}

File File::shiftedBy(int64_t shift) const {
  File shifted = *this;
  shifted.shift_ = shift;
  return shifted;
}

void File::unlock(Chunk& chunk) const {
  if (!parsed_->encryption)
    throwDamaged("missing-field", "it is marked as encrypted, but the footer names no algorithm");
  auto cipher = std::make_shared<const Cipher>(*parsed_->encryption, parsed_->keys, keyIdOfChunk(chunk), chunk.id);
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
  if (chunk.column == nullptr) {
    throwDamaged("extra-chunk", compared("chunks", schema().columns().size(), rowGroups()[chunk.id.rowGroup].chunkCount,
                                         "the schema has no column for it"));
  }
  if (chunk.span.empty() && (chunk.numValues != 0 || chunk.numRows != 0)) {
    throwDamaged("chunk-out-of-bounds",
                 format("its values are said to take {} bytes at offset {}", chunk.storedSize, chunk.dataPageOffset));
  }
  if (!chunk.span.empty() && !dataSpan().contains(chunk.span.start)) {
    throwDamaged("chunk-out-of-bounds",
                 compared("offset", chunk.span.start, dataSpan().end,
                          "its pages are said to start at offset {expected}, but the data ends at {actual}"));
  }
  if (chunk.type != chunk.column->physical()) {
    throwDamaged("type-mismatch", compared("type", nameOf(chunk.column->physical()), nameOf(chunk.type),
                                           "its type is {actual}, but the schema's is {expected}"));
  }
}

Span File::bytesOf(const Chunk& chunk) const {
  if (chunk.span.empty()) return {};
  if (chunk.unlisted) return chunk.span;
  return Span{chunk.span.start, chunk.span.end + (parsed_->writer.has(WriterBug::UnderstatedChunk) ? kChunkOverrun : 0)}
      .clippedTo(dataSpan());
}

bool File::hasUnlistedPages() const {
  if (readable() || !parsed_->trailer.beginsWithMagic || (parsed_->trailer.footerIsEncrypted && parsed_->encryption))
    return false;
  // A footer that is only past a limit is no reason to search the whole file.
  return parsed_->fault->kind == FaultKind::Damaged;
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
