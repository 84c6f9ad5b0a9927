#include "codec/decompress.hpp"

#include "codec/library_codecs.hpp"
#include "codec/lz4.hpp"
#include "codec/snappy.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

template <class Observer>
struct Traits {
  const char* name;
  /// No stored byte gives more output than this.
  uint64_t bestRatio;
  /// A pointer, because Binaryen inlines any function that has one caller, and Snappy's loop runs at under half its
  /// speed in V8 once it is part of the function that catches faults.
  Bytes (*expand)(Cursor, size_t size, Buffer&, Observer&);
};

Output roomIn(Buffer& out, size_t size) {
  uint8_t* begin = out.reserve(size);
  return {begin, begin + size};
}

template <class Observer, void (*kExpand)(Cursor, Output, Observer&)>
Bytes observed(Cursor stored, size_t size, Buffer& out, Observer& observer) {
  kExpand(stored, roomIn(out, size), observer);
  return {out.data(), size};
}

/// These codecs can make a few bytes into gigabytes, so an implausible size is allocated in steps, each after
/// the stream has filled the last.
template <class Observer, std::optional<size_t> (*kExpand)(Cursor, Output)>
Bytes byLibrary(Cursor stored, size_t size, Buffer& out, Observer& /*observer*/) {
  constexpr uint64_t kLikelyBytes = 8 << 20;
  constexpr uint64_t kLikelyRatio = 64;
  for (uint64_t room = std::max(kLikelyBytes, stored.remaining() * kLikelyRatio);; room *= 4) {
    const std::optional<size_t> given = kExpand(stored, roomIn(out, std::min<uint64_t>(room, size)));
    if (given == size) return {out.data(), size};
    if (given) throwWrongSize(*given, size, stored.restSpan());
    if (room >= size) throwTooMuchOutput(size, stored.restSpan());
  }
}

template <class Observer>
Traits<Observer> traitsOf(Codec codec, Span stored) {
  switch (codec) {
    case Codec::Snappy: return {"Snappy", 22, observed<Observer, expandSnappy>};  // 64 bytes from a copy of three
    case Codec::Gzip: return {"gzip", 1032, byLibrary<Observer, expandGzip>};     // 258 bytes from two bits
    case Codec::Brotli:
      return {"Brotli", 1 << 22,
              byLibrary<Observer, expandBrotli>};  // 16 MiB from a meta-block of more than four bytes
    case Codec::Lz4: return {"LZ4", 255, observed<Observer, expandLz4>};  // each further byte of a length
    case Codec::Lz4Raw: return {"LZ4", 255, observed<Observer, expandLz4Raw>};
    case Codec::Zstd:
      return {"Zstandard", 1 << 15, byLibrary<Observer, expandZstd>};  // 128 KiB from a block of four bytes
    case Codec::Lzo:
      throwUnsupported("unsupported-codec", "the page is compressed with LZO, which Underlay does not decode", stored);
    default:
      throwUnsupported(
          "unsupported-codec",
          format("the page is compressed with codec {}, which Underlay does not know", static_cast<int32_t>(codec)),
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
      throwDamaged(
          "decompression",
          compared("bytes", size, std::nullopt, "{:stored byte} cannot give the {expected:,} declared", whole.size()),
          whole);
    }
    constexpr uint8_t kGzipMagic = 0x1f;
    if (codec == Codec::Gzip && stored.rest()[0] != kGzipMagic) observer.tolerate(Leniency::ZlibForGzip, whole);
    return traits.expand(stored, static_cast<size_t>(size), out, observer);
  } catch (Fault& fault) {
    if (fault.kind != FaultKind::Damaged) throw;
    // The page is all here, so more bytes would not cure a stream that ends early.
    if (fault.code != "decompression") fault.discrepancy = compared("bytes", size, std::nullopt, "").discrepancy;
    fault.code = "decompression";
    fault.message = format("the {} data does not decompress: {}", traits.name, fault.message);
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
