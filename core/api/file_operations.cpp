#include "analysis/overview.hpp"
#include "api/column_json.hpp"
#include "api/operations.hpp"
#include "bytes/quantity.hpp"
#include "bytes/utf8.hpp"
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

Keys parseKeys(const Json& typed) {
  Keys keys{.aadPrefix = optionalParam<std::string>(typed, "aad_prefix")};
  for (const auto& [id, key] : typed.at("keys").items())
    keys.byId[id] = parseKey(id, key.is_string() ? key.get<std::string>() : "");
  return keys;
}

Json encryptionOf(const File& file) {
  if (!file.encryption()) return nullptr;
  const EncryptionAlgorithm& algorithm = *file.encryption();
  Json keyIds = Json::array();
  for (const KeyUse& key : keyUsesOf(file)) {
    keyIds.push_back(object({{"id", key.id},
                             {"used_for", shortened(key.usedFor, 200)},
                             {"held", file.keys().byId.contains(key.id)},
                             {"failure", key.failure}}));
  }
  return object({{"algorithm", algorithm.name()},
                 {"footer", file.trailer().footerIsEncrypted ? "encrypted" : "plaintext"},
                 {"aad_prefix", algorithm.aadPrefix ? Json(utf8(*algorithm.aadPrefix)) : Json()},
                 {"needs_aad_prefix", algorithm.supplyAadPrefix && !algorithm.aadPrefix},
                 {"key_ids", keyIds}});
}

Json createdByOf(const File& file) {
  return file.footer().createdBy ? Json(shortened(utf8(asBytes(*file.footer().createdBy)), 500)) : Json();
}

Json reopen(Work& work, FileState& session, uint64_t tail) {
  session.current =
      std::make_shared<LoadedFile>(File(work, session.source, session.keys, tail), session.engine.readers);
  const File& file = session.current->file;
  return object({{"size", session.source.size},
                 {"fault", file.fault()},
                 {"readable", file.readable()},
                 {"footer", file.trailer().footer.empty() ? Json() : Json(file.trailer().footer)},
                 {"num_rows", file.numRows()},
                 {"row_groups", file.rowGroups().size()},
                 {"columns", file.schema().columns().size()},
                 {"created_by", createdByOf(file)},
                 {"encryption", encryptionOf(file)},
                 {"notes", notesOn(file)}});
}

Job open(Work& /*work*/, FileState& session, const Json& params) {
  const std::optional<Json> keys = optionalParam<Json>(params, "keys");
  session.keys = keys ? parseKeys(*keys) : Keys{};
  session.current.reset();
  return [&session, tail = optionalParam<uint64_t>(params, "tail").value_or(kDefaultTail)](Work& work) {
    return reopen(work, session, tail);
  };
}

Job edit(Work& /*work*/, FileState& session, const Json& params) {
  std::map<uint64_t, uint8_t> edits;
  for (const Json& edit : params.at("edits")) edits[edit.at(0).get<uint64_t>()] = edit.at(1).get<uint8_t>();
  session.current.reset();
  session.engine.bytes.setEdits(session.source.id, std::move(edits));
  return [&session](Work& work) { return reopen(work, session, kDefaultTail); };
}

Json schema(Work& /*work*/, FileState& session, const Json& /*params*/) {
  const File& file = session.readable().file;
  Json columns = Json::array();
  for (const SchemaNode* column : file.schema().columns()) columns.push_back(columnJson(*column));
  return object({{"num_rows", file.numRows()}, {"columns", std::move(columns)}});
}

Json metadata(Work& /*work*/, FileState& session, const Json& /*params*/) {
  const File& file = session.readable().file;
  const auto cut = [](std::string_view stored) {
    return shortened(utf8(asBytes(stored.substr(0, kLongestMetadata + 1))), kLongestMetadata);
  };
  Json entries = Json::array();
  for (const auto& [key, value] : file.footer().keyValues) {
    entries.push_back(object({{"key", cut(key)},
                              {"value", value ? Json(cut(*value)) : Json()},
                              {"bytes", value.value_or("").size()},
                              {"node", format("footer/key_value_metadata/{}", entries.size())}}));
  }
  return object(
      {{"created_by", createdByOf(file)}, {"version", file.footer().version}, {"entries", std::move(entries)}});
}

Json parseSize(Work& /*work*/, FileState& session, const Json& params) {
  const auto typed = params.at("text").get<std::string>();
  return object(
      {{"value", params.value("offset", false) ? parseOffset(typed, session.source.size) : parseByteCount(typed)}});
}

constexpr Operation kFileOperations[] = {
    {"open", open},
    {"edit", edit},
    {"schema", stateless<schema>},
    {"metadata", stateless<metadata>},
    {"parse_size", stateless<parseSize>},
};

}  // namespace

Operations fileOperations() { return kFileOperations; }

}  // namespace underlay
