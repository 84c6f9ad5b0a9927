#pragma once

#include <array>

#include "codec/decompress.hpp"
#include "trial/encoders.hpp"

namespace underlay::trial {

/// A codec at one level.
enum class Compression : uint8_t { None, Snappy, Lz4, Zstd1, Zstd3, Gzip, Brotli };
inline constexpr size_t kCompressions = 7;

/// A figure for each compression.
struct ByCompression {
  std::array<double, kCompressions> figures{};

  double& operator[](Compression each) [[clang::lifetimebound]] { return figures[static_cast<size_t>(each)]; }
  double operator[](Compression each) const { return figures[static_cast<size_t>(each)]; }
  void add(const ByCompression& other, double times) {
    for (size_t at = 0; at < kCompressions; ++at) figures[at] += other.figures[at] * times;
  }
};

Codec codecOf(Compression compression);
/// 0 for a codec that has none.
int levelOf(Compression compression);
/// A file does not record its level, so Zstandard's is the writer's default.
Compression compressionOf(Codec codec, int zstdLevel);
/// Valid until `out` is used again. Throws "unsupported-codec" if the compressors cannot be loaded.
Bytes compress(Compression compression, Bytes page, Buffer& out);

}  // namespace underlay::trial
