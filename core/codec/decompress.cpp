#include "codec/decompress.hpp"

#include "bytes/text.hpp"
#include "codec/library_codecs.hpp"
#include "codec/lz4.hpp"
#include "codec/snappy.hpp"

namespace underlay {
namespace {

template <class Observer>
struct Traits {
  const char* name;
  /// No stored byte gives more output than this.
  uint64_t bestRatio;
  /// A pointer, because Binaryen inlines any function that has one caller, and Snappy's loop runs at under half its
  /// speed in V8 once it is part of the function that catches faults.
  void (*expand)(Cursor, Output, Observer&);
};

template <auto Expand, class Observer>
void unobserved(Cursor stored, Output output, Observer& /*observer*/) {
  Expand(stored, output);
}

template <class Observer>
Traits<Observer> traitsOf(Codec codec, Span stored) {
  switch (codec) {
    case Codec::Snappy: return {"Snappy", 22, expandSnappy};          // 64 bytes from a copy of three
    case Codec::Gzip: return {"gzip", 1032, unobserved<expandGzip>};  // 258 bytes from two bits
    case Codec::Brotli:
      return {"Brotli", 1 << 22, unobserved<expandBrotli>};  // 16 MiB from a meta-block of more than four bytes
    case Codec::Lz4: return {"LZ4", 255, expandLz4};         // each further byte of a length
    case Codec::Lz4Raw: return {"LZ4", 255, expandLz4Raw};
    case Codec::Zstd: return {"Zstandard", 1 << 15, unobserved<expandZstd>};  // 128 KiB from a block of four bytes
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
[[gnu::noinline]] Bytes decompressChecked(Codec codec, Cursor stored, uint64_t size, Buffer& out, Observer& observer) {
  const Span whole = stored.restSpan();
  const auto traits = traitsOf<Observer>(codec, whole);
  checkLimit("bytes in one decompressed page", size, limits::kPageBytes, whole);
  try {
    if (size > whole.size() * traits.bestRatio) {
      throwBadStream(text("{} cannot give the {} declared", counted(whole.size(), "stored byte"), grouped(size)),
                     whole);
    }
    uint8_t* begin = out.reserve(size);
    traits.expand(stored, {begin, begin + size}, observer);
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
