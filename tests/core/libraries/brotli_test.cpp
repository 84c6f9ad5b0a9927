// Holds the build to the patch that core/codec/libraries.cmake applies to Brotli.
#include <brotli/decode.h>

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace {

using namespace duckdb_brotli;

// A meta-block with one block type may hold 2^24 commands. Each of these is 15 zero bits that name a dictionary word
// whose transform leaves nothing of it, so the meta-block never fills and one more command needs a block switch.
std::vector<uint8_t> stream_of_too_many_commands() {
  constexpr auto header = std::to_array<std::pair<unsigned, size_t>>({
      {0b0010, 4},         // A 64 KiB window; the last meta-block, not empty; four nibbles of length.
      {0, 1 + 16},         // It holds one byte.
      {0, 3 + 6 + 2 + 2},  // One block type and one prefix code of each kind; no special distances.
      {1, 4},              // Each prefix code has one symbol, which takes no bits.
      {'a', 8},
      {1, 4},
      {130, 10},  // Insert nothing, copy four bytes.
      {1, 4},
      {44, 6},  // From distance 65,533, plus 15 extra bits.
  });
  std::vector<uint8_t> stream(((size_t{1} << 24) * 15 / 8) + 256);
  size_t position = 0;
  for (const auto& [value, width] : header) {
    for (size_t bit = 0; bit < width; ++bit, ++position) stream[position / 8] |= (value >> bit & 1U) << position % 8;
  }
  return stream;
}

}  // namespace

TEST_CASE("Brotli fails a stream that switches blocks with only one block type") {
  const std::vector<uint8_t> stream = stream_of_too_many_commands();
  const std::unique_ptr<BrotliDecoderState, decltype(&BrotliDecoderDestroyInstance)> decoder(
      BrotliDecoderCreateInstance(nullptr, nullptr, nullptr), BrotliDecoderDestroyInstance);
  const uint8_t* input = stream.data();
  size_t input_left = stream.size();
  size_t output_left = 0;

  CHECK(BrotliDecoderDecompressStream(decoder.get(), &input_left, &input, &output_left, nullptr, nullptr) ==
        BROTLI_DECODER_RESULT_ERROR);
  CHECK(BrotliDecoderGetErrorCode(decoder.get()) == BROTLI_DECODER_ERROR_FORMAT_BLOCK_LENGTH_1);
}
