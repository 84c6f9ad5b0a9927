#include "analysis/overview.hpp"
#include "api/operation.hpp"
#include "api/translate.hpp"
#include "bytes/quantity.hpp"
#include "bytes/utf8.hpp"
#include "codec/checksum.hpp"
#include "format/column_names.hpp"
#include "text/format.hpp"
#include "text/hex_digits.hpp"

namespace underlay {
namespace {

constexpr uint64_t kDefaultTail = 64 << 10;
constexpr size_t kLongestMetadata = 64 << 10;

/// The host has tidied what was typed. The message never repeats the key.
std::vector<uint8_t> parseKey(const std::string& id, const std::string& digits) {
  std::optional<std::vector<uint8_t>> key = bytesOfHex(digits);
  if (!key || (key->size() != 16 && key->size() != 24 && key->size() != 32)) {
    throwMisuse("bad-key",
                format("the key '{}' must be 32, 48 or 64 hex digits (AES-128, 192 or 256)", shortened(id, 80)));
  }
  return *std::move(key);
}

std::optional<protocol::Encryption> encryptionOf(const File& file) {
  if (!file.encryption()) return std::nullopt;
  const EncryptionAlgorithm& algorithm = *file.encryption();
  protocol::Encryption encryption{.algorithm = std::string(algorithm.name()),
                                  .needs_aad_prefix = algorithm.supplyAadPrefix && !algorithm.aadPrefix};
  if (!file.trailer().footerIsEncrypted) encryption.footer = "plaintext";
  if (algorithm.aadPrefix) encryption.aad_prefix = utf8(*algorithm.aadPrefix);
  for (const KeyUse& key : keyUsesOf(file))
    encryption.key_ids.push_back({key.id, shortened(key.usedFor, 200), file.keys().byId.contains(key.id), key.failure});
  return encryption;
}

std::optional<std::string> createdByOf(const File& file) {
  return file.footer().createdBy.transform([](std::string_view name) { return shortened(utf8(asBytes(name)), 500); });
}

std::string schemaHashOf(const File& file) {
  if (!file.readable()) return "";
  const Footer& footer = file.footer();
  const Bytes elements = footer.cached.at({footer.schema.front().span.start, footer.schema.back().span.end});
  return format("{:016x}", xxHash64(elements));
}

class OpenJob {
 public:
  OpenJob(Call& call, const protocol::OpenParams& params) : tail_(params.tail.value_or(kDefaultTail)) {
    if (params.keys) {
      keys_.aadPrefix = params.keys->aad_prefix;
      for (const auto& [id, digits] : params.keys->keys) keys_.byId[id] = parseKey(id, digits);
    }
    std::map<uint64_t, uint8_t> edits;
    if (params.edits) {
      const uint64_t size = call.file.source().size;
      for (const auto& [offset, value] : *params.edits) edits[requireBelow("byte", offset, size)] = value;
    }
    call.file.unload();
    call.file.engine().bytes.setEdits(call.file.source().id, std::move(edits));
  }

  protocol::Overview operator()(Call& call) const {
    const File& file = call.file.load(File(call.work, call.file.source(), keys_, tail_));
    const Span footer = file.trailer().footer;
    return {.size = file.source().size,
            .fault = translate(file.fault()),
            .readable = file.readable(),
            .footer = footer.empty() ? std::nullopt : std::optional(footer),
            .num_rows = file.numRows(),
            .row_groups = file.rowGroups().size(),
            .columns = file.schema().columns().size(),
            .schema_hash = schemaHashOf(file),
            .created_by = createdByOf(file),
            .encryption = encryptionOf(file),
            .notes = notesOn(file)};
  }

 private:
  uint64_t tail_;
  Keys keys_;
};

protocol::Schema schema(Call& call, const protocol::SearchParams& params) {
  const File& file = call.file.readable().file;
  protocol::Schema listed{.num_rows = file.numRows()};
  for (const SchemaNode* column : searchColumns(file.schema(), params.search.value_or("")))
    listed.columns.push_back(translate(*column));
  return listed;
}

protocol::Metadata metadata(Call& call, const protocol::MetadataParams& params) {
  const File& file = call.file.readable().file;
  const auto cut = [&](std::string_view stored) {
    if (params.whole) return utf8(asBytes(stored));
    return shortened(utf8(asBytes(stored.substr(0, kLongestMetadata + 1))), kLongestMetadata);
  };
  protocol::Metadata listed{.created_by = createdByOf(file), .version = file.footer().version};
  for (const auto& [key, value] : file.footer().keyValues) {
    listed.entries.push_back({.key = cut(key),
                              .value = value.transform(cut),
                              .bytes = value.value_or("").size(),
                              .node = format("footer/key_value_metadata/{}", listed.entries.size())});
  }
  return listed;
}

protocol::ParsedSize parseSize(Call& call, const protocol::SizeText& params) {
  return {params.offset ? parseOffset(params.text, call.file.source().size) : parseByteCount(params.text)};
}

}  // namespace

BeginJob findFileOperation(std::string_view name) {
  static constexpr protocol::FileOperations kTable{
      .open = Resumable<OpenJob>(),
      .schema = Stateless<schema>(),
      .metadata = Stateless<metadata>(),
      .parse_size = Stateless<parseSize>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
