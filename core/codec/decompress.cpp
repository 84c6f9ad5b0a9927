#include "codec/decompress.hpp"

#include "bytes/text.hpp"
#include "codec/library_codecs.hpp"
#include "codec/lz4.hpp"
#include "codec/snappy.hpp"

namespace underlay {
namespace {

struct Traits {
  const char* name;
  /// No stored byte gives more output than this.
  uint64_t bestRatio;
};

Traits traitsOf(Codec codec, Span stored) {
  switch (codec) {
    case Codec::Snappy:
      return {"Snappy", 22};  // 64 bytes from a copy of three
    case Codec::Gzip:
      return {"gzip", 1032};  // 258 bytes from two bits
    case Codec::Brotli:
      return {"Brotli", 1 << 22};  // 16 MiB from a meta-block of more than four bytes
    case Codec::Lz4:
    case Codec::Lz4Raw:
      return {"LZ4", 255};  // each further byte of a length
    case Codec::Zstd:
      return {"Zstandard", 1 << 15};  // 128 KiB from a block of four bytes
    case Codec::Lzo:
      throwUnsupported("unsupported-codec", "the page is compressed with LZO, which Underlay does not decode", stored);
    default:
      throwUnsupported(
          "unsupported-codec",
          text("the page is compressed with codec {}, which Underlay does not know", static_cast<int32_t>(codec)),
          stored);
  }
}

template <class Observer>
void expand(Codec codec, Cursor stored, Output output, Observer& observer) {
  switch (codec) {
    case Codec::Snappy:
      return expandSnappy(stored, output, observer);
    case Codec::Lz4:
      return expandLz4(stored, output, observer);
    case Codec::Lz4Raw:
      return expandLz4Raw(stored, output, observer);
    case Codec::Gzip:
      return expandGzip(stored, output);
    case Codec::Brotli:
      return expandBrotli(stored, output);
    default:
      return expandZstd(stored, output);
  }
}

template <class Observer>
[[gnu::noinline]] Bytes decompressChecked(Codec codec, Cursor stored, uint64_t size, Buffer& out, Observer& observer) {
  const Span whole = stored.restSpan();
  const Traits traits = traitsOf(codec, whole);
  checkLimit("bytes in one decompressed page", size, limits::kPageBytes, whole);
  try {
    if (size > whole.size() * traits.bestRatio) {
      throwBadStream(text("{} cannot give the {} declared", counted(whole.size(), "stored byte"), grouped(size)),
                     whole);
    }
    uint8_t* begin = out.reserve(size);
    expand(codec, stored, {begin, begin + size}, observer);
    return {begin, static_cast<size_t>(size)};
  } catch (Fault& fault) {
    if (fault.kind != FaultKind::Damaged) throw;
    // The page is all here, so more bytes would not cure a stream that ends early.
    fault.code = "decompression";
    fault.message = text("the {} data does not decompress: {}", traits.name, fault.message);
    if (!fault.span || fault.span->empty()) fault.span = whole;
    throw;
  }
}

}  // namespace

template <class Observer>
Bytes decompress(Codec codec, Cursor stored, uint64_t size, Buffer& out, Observer& observer) {
  // Writers skip the codec for a version 2 page of nulls alone.
  if (codec == Codec::Uncompressed || (size == 0 && stored.remaining() == 0)) return stored.rest();
  return decompressChecked(codec, stored, size, out, observer);
}

template Bytes decompress(Codec, Cursor, uint64_t, Buffer&, NullObserver&);
template Bytes decompress(Codec, Cursor, uint64_t, Buffer&, Recorder&);

}  // namespace underlay
