#include "codec/aes.hpp"
#include "format/spec/footer.hpp"
#include "structure/file_nodes.hpp"
#include "structure/module_nodes.hpp"
#include "structure/readings.hpp"
#include "structure/thrift_nodes.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

NodePtr footerNode(const File& file, Span span) {
  NodePtr node = childOf({.category = ColourCategory::Footer}, "footer", span, spec::kFileMetaData.meaning);
  if (file.readable()) {
    node->summary = format("{} · {}", plural(file.rowGroups().size(), "row group"),
                           plural(file.schema().columns().size(), "column"));
  }
  if (file.fault() && file.fault()->kind == FaultKind::Damaged)
    node->fault = std::make_shared<const Fault>(*file.fault());
  return node;
}

void addPlainFooter(const File& file, std::vector<NodePtr>& nodes) {
  const CachedBytes& stored = file.storedFooter();
  const Span span{stored.start, file.footer().end != 0 ? file.footer().end : stored.span().end};
  NodePtr footer = nodes.emplace_back(footerNode(file, span));
  footer->open = [&file, self = outlineOf(*footer)](Work& /*work*/) {
    return structChildren(file, self, spec::kFileMetaData, file.storedFooter().slice(self.span));
  };
  const Span rest{span.end, stored.span().end};
  if (rest.empty()) return;
  if (!file.encryption() || rest.size() != kFooterSignatureBytes) return nodes.push_back(unclaimedIn({}, rest));
  NodePtr signature = nodes.emplace_back(childOf({.category = ColourCategory::Encrypted}, "footer_signature", rest,
                                                 "What encrypting the footer would give, without the ciphertext. With "
                                                 "the footer's key it proves the footer unchanged."));
  signature->summary = !file.keys().byId.contains(file.footerKeyId()) ? "not checked: no key"
                       : file.fault()                                 ? "does not fit"
                                                                      : "verified";
  signature->open = [self = outlineOf(*signature)](Work& /*work*/) {
    const uint64_t tag = self.span.start + kNonceBytes;
    return tiled(self,
                 {childOf(self, "nonce", {self.span.start, tag}, "The random bytes that the footer was signed with."),
                  childOf(self, "tag", {tag, self.span.end}, "The authentication tag of the footer.")});
  };
}

void addEncryptedFooter(const File& file, std::vector<NodePtr>& nodes) {
  const CachedBytes& stored = file.storedFooter();
  const Span module{file.footerModuleStart() != 0 ? file.footerModuleStart() : stored.span().end, stored.span().end};
  NodePtr crypto = nodes.emplace_back(childOf({.category = ColourCategory::Footer}, "crypto_metadata",
                                              {stored.start, module.start}, spec::kFileCryptoMetaData.meaning));
  if (file.encryption()) crypto->summary = file.encryption()->name();
  crypto->open = [&file, self = outlineOf(*crypto)](Work& /*work*/) {
    return structChildren(file, self, spec::kFileCryptoMetaData, file.storedFooter().slice(self.span));
  };
  if (module.empty()) return;
  nodes.push_back(structModule(
      file, *footerNode(file, module), spec::kFileMetaData,
      [cached = stored.slice(module)](Work& /*work*/) { return cached; },
      [&file](Work& /*work*/) {
        if (!file.footer().cached.owner) throw Fault(*file.fault());
        return file.footer().cached;
      }));
}

NodePtr lengthNode(const File& file) {
  const CachedBytes cached = file.trailer().bytes;
  const Span span{cached.start, cached.start + 4};
  NodePtr node = childOf(
      {.category = ColourCategory::Frame}, "footer_length", span,
      "The size of the footer. A reader starts here, and counts back this far to find where the footer begins.");
  node->value = std::to_string(loadUnsigned(cached.at(span)));
  node->summary = plural(loadUnsigned(cached.at(span)), "byte");
  if (file.trailer().fault) node->fault = std::make_shared<const Fault>(*file.trailer().fault);
  node->explain = [cached, span, footer = file.trailer().footer](Work& /*work*/, Explanation& out) {
    out.readings.push_back(littleEndianReading(cached, span, "Length"));
    if (footer.empty()) return;
    out.facts.emplace_back("The footer starts at",
                           format("{} − {} = {}", grouped(span.start), grouped(footer.size()), grouped(footer.start)));
    out.links.push_back({"", "", Span{footer.start, footer.start + 1}});
  };
  return node;
}

}  // namespace

std::vector<NodePtr> tailNodes(const File& file) {
  const Trailer& trailer = file.trailer();
  std::vector<NodePtr> nodes;
  if (!trailer.hasMagic) return nodes;
  if (!trailer.footer.empty() && trailer.footerIsEncrypted) addEncryptedFooter(file, nodes);
  if (!trailer.footer.empty() && !trailer.footerIsEncrypted) addPlainFooter(file, nodes);
  nodes.push_back(lengthNode(file));
  nodes.push_back(magicNode("closing_magic",
                            trailer.bytes.slice({trailer.bytes.span().end - kMagicBytes, trailer.bytes.span().end})));
  return nodes;
}

NodePtr magicNode(std::string_view segment, const CachedBytes& cached) {
  NodePtr node = childOf(
      {.category = ColourCategory::Frame}, segment, cached.span(),
      "Four letters at each end mark a Parquet file: PAR1, or PARE when its footer is encrypted. Readers check the "
      "closing ones before they trust the footer's length.");
  node->kind = "magic";
  node->summary = isMagic(cached.bytes) ? std::string(asText(cached.bytes)) : spacedHex(cached.bytes);
  node->value = format("\"{}\"", node->summary);
  node->explain = [cached, shown = node->summary](Work& /*work*/, Explanation& out) {
    out.readings.push_back(plainReading(cached, cached.span(), "ASCII", shown));
  };
  if (!isMagic(cached.bytes)) {
    node->category = ColourCategory::Damaged;
    node->fault =
        std::make_shared<const Fault>(makeFault("bad-magic",
                                                compared("magic", spacedHex(asBytes(kMagic)), spacedHex(cached.bytes),
                                                         "the file begins with {}, not with PAR1", node->summary),
                                                node->span, node->path));
  }
  return node;
}

}  // namespace underlay
