#include "analysis/overview.hpp"

#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay {

std::vector<std::string> notesOn(const File& file) {
  std::vector<std::string> notes;
  if (!file.readable() || file.fault()) return notes;
  if (file.rowGroups().empty()) return {"This file has a schema and no row groups."};
  if (const Chunk first = file.chunk({0, 0}); first.filePath) {
    notes.push_back(
        format("This is a summary file: it holds only a footer, whose offsets point into other files, such as '{}'.",
               shortened(utf8(asBytes(*first.filePath)), 200)));
  }
  for (const SchemaNode& node : file.schema().nodes()) {
    if (node.logical.kind != Logical::File || node.parent == nullptr) continue;
    notes.push_back(format(
        "{} has the type FILE: each value holds bytes, or refers to some in this file or another. Other files are "
        "never fetched.",
        shortened(node.dottedName(), 100)));
    break;
  }
  if (file.footer().statedRows != static_cast<int64_t>(file.numRows())) {
    notes.push_back(format("The footer says that there are {} rows, but its row groups hold {}, and those are shown.",
                           file.footer().statedRows, grouped(file.numRows())));
  }
  return notes;
}

std::vector<KeyUse> keyUsesOf(const File& file) {
  std::vector<KeyUse> keys{{.id = file.footerKeyId(),
                            .usedFor = file.trailer().footerIsEncrypted ? "the footer" : "the footer's signature"}};
  if (file.fault() && file.fault()->code == "wrong-key") keys[0].failure = file.fault()->message;
  for (uint32_t column = 0; !file.rowGroups().empty() && column < file.schema().columns().size(); ++column) {
    const Chunk chunk = file.chunk({0, column});
    if (!chunk.encrypted()) continue;
    const std::string id = file.keyIdOfChunk(chunk);
    auto key = std::ranges::lower_bound(keys, id, {}, &KeyUse::id);
    if (key == keys.end() || key->id != id) key = keys.insert(key, {.id = id});
    key->usedFor += (key->usedFor.empty() ? "" : ", ") + chunk.column->dottedName();
    if (chunk.fault && !chunk.cipher && !chunk.filePath && file.keys().byId.contains(id)) {
      key->failure = chunk.fault->message;
    }
  }
  return keys;
}

}  // namespace underlay
