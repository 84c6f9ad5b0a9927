#include "trial/compression.hpp"

#include "trial/host.hpp"

namespace underlay::trial {

Codec codecOf(Compression compression) {
  using enum Codec;
  constexpr Codec kCodecs[] = {Uncompressed, Snappy, Lz4Raw, Zstd, Zstd, Gzip, Brotli};
  return kCodecs[static_cast<size_t>(compression)];
}

int levelOf(Compression compression) {
  constexpr uint8_t kLevels[] = {0, 0, 0, 1, 3, 6, 5};
  return kLevels[static_cast<size_t>(compression)];
}

Compression compressionOf(Codec codec, int zstdLevel) {
  switch (codec) {
    case Codec::Uncompressed: return Compression::None;
    case Codec::Gzip: return Compression::Gzip;
    case Codec::Brotli: return Compression::Brotli;
    case Codec::Lz4:
    case Codec::Lz4Raw: return Compression::Lz4;
    case Codec::Zstd: return zstdLevel == 1 ? Compression::Zstd1 : Compression::Zstd3;
    default: return Compression::Snappy;
  }
}

Bytes compress(Compression compression, Bytes page, Buffer& out) {
  if (compression == Compression::None) return page;
  const size_t room = page.size() + page.size() / 2 + 1024;
  uint8_t* to = out.reserve(room);
  const size_t length = host.compress == nullptr
                            ? 0
                            : host.compress(static_cast<int32_t>(codecOf(compression)), levelOf(compression),
                                            page.data(), page.size(), to, room);
  if (length == 0) throwUnsupported("unsupported-codec", "the compressors that trials need could not be loaded");
  return {to, length};
}

}  // namespace underlay::trial
