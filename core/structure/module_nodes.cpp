#include "structure/module_nodes.hpp"

#include "structure/readings.hpp"
#include "structure/thrift_nodes.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

std::shared_ptr<Children> plaintextOf(Work& work, const Node& ciphertext, const Node& plain,
                                      const ModuleContents& contents) {
  NodePtr node = std::make_shared<Node>(plain);
  CachedBytes cached;
  try {
    cached = contents.decrypt(work);
  } catch (Fault& fault) {
    std::shared_ptr<Children> none = tiled(ciphertext, {});
    none->fault = placed(std::move(fault), ciphertext.path, ciphertext.space);
    return none;
  }
  node->label += ", decrypted";
  node->space = ciphertext.path;
  node->span = cached.span();
  node->loadSpace = [cached](Work& /*work*/) { return cached; };
  if (contents.open)
    node->open = [self = outlineOf(*node), cached, open = contents.open](Work& work) {
      return open(work, self, cached);
    };
  return tiled(ciphertext, {node});
}

std::shared_ptr<Children> piecesOf(Work& work, const Node& module, const Node& plain, const ModuleContents& contents) {
  const CachedBytes stored = contents.stored(work);
  ModuleLayout layout;
  try {
    layout = readModuleLayout(stored.cursor(), module.span.end, contents.hasTag);
  } catch (Fault& fault) {
    return tiled(module, {damagedIn(module, module.span, std::move(fault))});
  }
  NodePtr length = childOf(module, "length", layout.length, "The size of the rest of the module.");
  length->value = std::to_string(layout.whole().size() - kModuleLengthBytes);
  length->summary = plural(layout.whole().size() - kModuleLengthBytes, "byte");
  length->explain = [stored, layout](Work& /*work*/, Explanation& out) {
    out.readings.push_back(littleEndianReading(stored, layout.length, "Length"));
  };
  NodePtr ciphertext =
      childOf(module, "ciphertext", layout.ciphertext, "The encrypted bytes, as many as the plaintext has.");
  if (contents.decrypt) {
    ciphertext->alias = plain.path;
    ciphertext->costly = true;
    ciphertext->open = [self = outlineOf(*ciphertext), plain, contents](Work& work) {
      return plaintextOf(work, self, plain, contents);
    };
  }
  std::vector pieces{length, childOf(module, "nonce", layout.nonce, "Random bytes, never used twice with one key."),
                     ciphertext};
  if (contents.hasTag) {
    pieces.push_back(childOf(module, "tag", layout.tag,
                             "Proves that the ciphertext is unchanged and belongs in this place of this file."));
  }
  return tiled(module, std::move(pieces));
}

}  // namespace

NodePtr moduleNode(const Node& plain, ModuleContents contents) {
  auto node = std::make_shared<Node>(outlineOf(plain));
  node->path = paths::encrypted(plain.path);
  node->alias = plain.path;
  node->kind = "encrypted_module";
  node->label = plain.label + ", encrypted";
  node->category = ColourCategory::Encrypted;
  node->summary = contents.hasTag ? "AES-GCM" : "AES-CTR";
  node->meaning = contents.hasTag
                      ? "An encrypted module: its length, a nonce, the ciphertext and an authentication tag."
                      : "An encrypted module: its length, a nonce and the ciphertext. CTR has no tag, so a change to "
                        "it goes unnoticed.";
  node->open = [self = outlineOf(*node), plain, contents = std::move(contents)](Work& work) {
    return piecesOf(work, self, plain, contents);
  };
  return node;
}

NodePtr structModule(const File& file, const Node& plain, const thrift::StructSpec& spec, LoadBytes stored,
                     LoadBytes decrypt) {
  return moduleNode(plain, {std::move(stored), std::move(decrypt),
                            [&file, &spec](Work& /*work*/, const Node& node, const CachedBytes& cached) {
                              return structChildren(file, node, spec, cached);
                            }});
}

LoadBytes moduleStart(const File& file, Span module) {
  return [&file, module](Work& work) {
    return work.require(file.source(), Span{module.start, module.start + kModuleLengthBytes}.clippedTo(module),
                        Phase::Data, "the length of an encrypted module");
  };
}

}  // namespace underlay
