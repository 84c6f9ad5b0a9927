#include "bytes/text.hpp"
#include "codec/aes.hpp"
#include "format/spec/footer.hpp"
#include "structure/file_nodes.hpp"
#include "structure/module_nodes.hpp"
#include "structure/readings.hpp"
#include "structure/thrift_nodes.hpp"

namespace underlay {
namespace {

NodePtr footerNode(const File& file, Span span) {
  NodePtr node = childOf({.tone = Tone::Footer}, "footer", span, spec::kFileMetaData.meaning);
  if (file.readable()) {
    node->summary = text("{} · {}", counted(file.rowGroups().size(), "row group"),
                         counted(file.schema().columns().size(), "column"));
  }
  if (file.fault() && file.fault()->kind == FaultKind::Damaged)
    node->fault = std::make_shared<const Fault>(*file.fault());
  return node;
}

void addPlainFooter(const File& file, std::vector<NodePtr>& nodes) {
  const Held& stored = file.storedFooter();
  const Span span{stored.start, file.footer().end != 0 ? file.footer().end : stored.span().end};
  NodePtr footer = nodes.emplace_back(footerNode(file, span));
  footer->open = [&file, self = outlineOf(*footer)] {
    return structChildren(file, self, spec::kFileMetaData, file.storedFooter().slice(self.span));
  };
  const Span rest{span.end, stored.span().end};
  if (rest.empty()) return;
  if (!file.encryption() || rest.size() != kNonceBytes + kTagBytes) return nodes.push_back(unclaimedIn({}, rest));
  NodePtr signature = nodes.emplace_back(childOf({.tone = Tone::Encrypted}, "footer_signature", rest,
                                                 "What encrypting the footer would give, without the ciphertext. With "
                                                 "the footer's key it proves the footer unchanged."));
  signature->summary = !file.keys().byId.contains(file.footerKeyId()) ? "not checked: no key"
                       : file.fault()                                 ? "does not fit"
                                                                      : "verified";
  signature->open = [self = outlineOf(*signature)] {
    const uint64_t tag = self.span.start + kNonceBytes;
    return tiled(self,
                 {childOf(self, "nonce", {self.span.start, tag}, "The random bytes that the footer was signed with."),
                  childOf(self, "tag", {tag, self.span.end}, "The authentication tag of the footer.")});
  };
}

void addEncryptedFooter(const File& file, std::vector<NodePtr>& nodes) {
  const Held& stored = file.storedFooter();
  const Span module{file.footerModuleStart() != 0 ? file.footerModuleStart() : stored.span().end, stored.span().end};
  NodePtr crypto = nodes.emplace_back(childOf({.tone = Tone::Footer}, "crypto_metadata", {stored.start, module.start},
                                              spec::kFileCryptoMetaData.meaning));
  if (file.encryption()) crypto->summary = file.encryption()->name();
  crypto->open = [&file, self = outlineOf(*crypto)] {
    return structChildren(file, self, spec::kFileCryptoMetaData, file.storedFooter().slice(self.span));
  };
  if (module.empty()) return;
  nodes.push_back(structModule(
      file, *footerNode(file, module), spec::kFileMetaData, [held = stored.slice(module)] { return held; },
      [&file] {
        if (!file.footer().held.owner) throw Fault(*file.fault());
        return file.footer().held;
      }));
}

NodePtr lengthNode(const File& file) {
  const Held held = file.trailer().bytes;
  const Span span{held.start, held.start + 4};
  NodePtr node = childOf(
      {.tone = Tone::Frame}, "footer_length", span,
      "The size of the footer. A reader starts here, and counts back this far to find where the footer begins.");
  node->value = std::to_string(loadUnsigned(held.at(span)));
  node->summary = counted(loadUnsigned(held.at(span)), "byte");
  if (file.trailer().fault) node->fault = std::make_shared<const Fault>(*file.trailer().fault);
  node->explain = [held, span, footer = file.trailer().footer](Explanation& out) {
    out.readings.push_back(littleEndianReading(held, span, "Length"));
    if (footer.empty()) return;
    out.facts.emplace_back("The footer starts at",
                           text("{} − {} = {}", grouped(span.start), grouped(footer.size()), grouped(footer.start)));
    out.links.push_back({"", "", Span{footer.start, footer.start + 1}});
  };
  return node;
}

}  // namespace

std::vector<NodePtr> tailNodes(const File& file) {
  const Trailer& trailer = file.trailer();
  std::vector<NodePtr> nodes;
  if (!trailer.hasMagic) return nodes;
  if (!trailer.footer.empty()) (trailer.footerIsEncrypted ? addEncryptedFooter : addPlainFooter)(file, nodes);
  nodes.push_back(lengthNode(file));
  nodes.push_back(magicNode("closing_magic",
                            trailer.bytes.slice({trailer.bytes.span().end - kMagicBytes, trailer.bytes.span().end})));
  return nodes;
}

NodePtr magicNode(std::string_view segment, const Held& held) {
  NodePtr node = childOf(
      {.tone = Tone::Frame}, segment, held.span(),
      "Four letters at each end mark a Parquet file: PAR1, or PARE when its footer is encrypted. Readers check the "
      "closing ones before they trust the footer's length.");
  node->kind = "magic";
  node->summary = isMagic(held.bytes) ? std::string(asText(held.bytes)) : spacedHex(held.bytes);
  node->value = text("\"{}\"", node->summary);
  node->explain = [held, shown = node->summary](Explanation& out) {
    out.readings.push_back(plainReading(held, held.span(), "ASCII", shown));
  };
  if (!isMagic(held.bytes)) {
    node->tone = Tone::Damaged;
    node->fault = std::make_shared<const Fault>(FaultKind::Damaged, "bad-magic",
                                                text("the file begins with {}, not with PAR1", node->summary),
                                                node->span, node->path);
  }
  return node;
}

}  // namespace underlay
