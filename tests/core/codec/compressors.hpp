#pragma once

#include <lz4.h>
#include <lz4frame.h>
#include <snappy.h>

#include "support/random.hpp"

// The real libraries' writers.
namespace underlay::testing {

/// Noise, and repeats of every length and distance, overlapping ones included.
inline ByteString compressible(Random& random, size_t size) {
  ByteString bytes;
  while (bytes.size() < size) {
    const size_t length = 1 + random.bits(random.below(10));
    const bool repeats = !bytes.empty() && random.below(3) != 0;
    const size_t distance = repeats ? 1 + random.bits(random.below(17)) % bytes.size() : 0;
    for (size_t i = 0; i < length; ++i) {
      bytes.push_back(repeats ? bytes[bytes.size() - distance] : static_cast<uint8_t>(random.bits(8)));
    }
  }
  bytes.resize(size);
  return bytes;
}

inline ByteString snappyOf(Bytes bytes) {
  std::string out;
  snappy::Compress(reinterpret_cast<const char*>(bytes.data()), bytes.size(), &out);
  return {out.begin(), out.end()};
}

inline ByteString lz4BlockOf(Bytes bytes) {
  const auto size = static_cast<int>(bytes.size());
  std::string out(LZ4_compressBound(size), 0);
  out.resize(LZ4_compress_default(reinterpret_cast<const char*>(bytes.data()), out.data(), size,
                                  static_cast<int>(out.size())));
  return {out.begin(), out.end()};
}

inline ByteString lz4FrameOf(Bytes bytes, Random& random) {
  LZ4F_preferences_t preferences{};
  preferences.frameInfo.blockMode = static_cast<LZ4F_blockMode_t>(random.below(2));
  preferences.frameInfo.contentChecksumFlag = static_cast<LZ4F_contentChecksum_t>(random.below(2));
  preferences.frameInfo.blockChecksumFlag = static_cast<LZ4F_blockChecksum_t>(random.below(2));
  preferences.frameInfo.contentSize = random.below(2) * bytes.size();
  ByteString out(LZ4F_compressFrameBound(bytes.size(), &preferences));
  out.resize(LZ4F_compressFrame(out.data(), out.size(), bytes.data(), bytes.size(), &preferences));
  return out;
}

/// Blocks of one or more chunks, as Hadoop's BlockCompressorStream writes them.
inline ByteString lz4HadoopOf(Bytes bytes, Random& random) {
  ByteString out;
  const auto bigEndian = [&](size_t number) {
    for (const int shift : {24, 16, 8, 0}) out.push_back(static_cast<uint8_t>(number >> shift));
  };
  const auto takeSome = [&](Bytes& from) {
    const Bytes some = random.below(2) == 0 ? from : from.first(1 + random.below(from.size()));
    from = from.subspan(some.size());
    return some;
  };
  if (bytes.empty()) bigEndian(0);
  while (!bytes.empty()) {
    Bytes block = takeSome(bytes);
    bigEndian(block.size());
    while (!block.empty()) {
      const ByteString chunk = lz4BlockOf(takeSome(block));
      bigEndian(chunk.size());
      out.insert(out.end(), chunk.begin(), chunk.end());
    }
  }
  return out;
}

}  // namespace underlay::testing
