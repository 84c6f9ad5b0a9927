#include "format/trailer.hpp"

#include "bytes/limits.hpp"
#include "format/foreign.hpp"
#include "format/paths.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint64_t kBytesToRecognise = 512;

Fault missingMagic(const CachedBytes& head, const CachedBytes& end, bool beginsWithMagic) {
  const uint64_t size = end.span().end;
  if (size == 0) return {"not-parquet", "the file is empty"};
  if (!beginsWithMagic) {
    const Bytes opening = head.bytes.first(std::min(size, kMagicBytes));
    return makeFault("not-parquet",
                     compared("magic", spacedHex(asBytes(kMagic)), spacedHex(opening), "this is not a Parquet file: {}",
                              describeForeign(head.bytes)),
                     Span{0, opening.size()});
  }
  if (size < kMagicBytes + kTrailerBytes) {
    return {"no-footer", format("the file is cut off: it ends after {}, before any footer", plural(size, "byte")),
            Span{0, size}};
  }
  return makeFault("no-footer",
                   compared("magic", spacedHex(head.bytes.first(kMagicBytes)), spacedHex(end.bytes.last(kMagicBytes)),
                            "the file begins as Parquet but has the bytes {actual} at offset {}, where the closing "
                            "magic should be: it was cut off, its writer did not finish, or its end is damaged",
                            size - kMagicBytes),
                   Span{size - kMagicBytes, size});
}

}  // namespace

Trailer readTrailer(Work& work, const Source& source, uint64_t tail) {
  const uint64_t size = source.size;
  const std::optional<CachedBytes> end = work.find(source, {size - std::min(size, kTrailerBytes), size});
  if (!end) {
    tail = std::clamp(tail, std::min(size, kTrailerBytes), size);
    work.ask(source, {{size - tail, size},
                      Phase::Footer,
                      tail <= kTrailerBytes ? "the trailer: the footer's length and the magic"
                                            : "the tail: the trailer, and the footer if it fits"});
  }
  Trailer trailer{*end};
  trailer.hasMagic = size >= kMagicBytes + kTrailerBytes && isMagic(end->bytes.last(kMagicBytes));
  if (!trailer.hasMagic) {
    const CachedBytes head = work.require(source, {0, std::min(size, kBytesToRecognise)}, Phase::Footer,
                                          "the first bytes, to tell what this is");
    trailer.beginsWithMagic = size >= kMagicBytes && isMagic(head.bytes.first(kMagicBytes));
    trailer.fault = missingMagic(head, *end, trailer.beginsWithMagic);
    return trailer;
  }
  trailer.footerIsEncrypted = asText(end->bytes.last(kMagicBytes)) == kEncryptedMagic;
  const uint64_t length = load<uint32_t>(end->bytes.data());
  const uint64_t room = size - kMagicBytes - kTrailerBytes;
  const Span lengthSpan{end->start, end->start + 4};
  try {
    if (length == 0 || length > room) {
      throwDamaged(
          "bad-footer-length",
          compared("bytes", length, room,
                   "the footer's length at offset {} says {expected:byte}, but the file has room for 1 to {actual:,}",
                   end->start),
          lengthSpan);
    }
    checkLimit("bytes of footer", length, limits::kFooterBytes, lengthSpan);
    trailer.footer = {end->start - length, end->start};
  } catch (Fault& fault) {
    trailer.fault = placed(std::move(fault), "footer_length");
  }
  return trailer;
}

}  // namespace underlay
