#include "codec/library_codecs.hpp"

#include <brotli/decode.h>
#include <common/dictionary.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <memory>
#include <new>
#include <vector>

#include "text/format.hpp"

namespace underlay {
namespace {

constexpr const char* kEndsEarly = "the stream ends early";

template <class T, class Free>
std::unique_ptr<T, Free> owned(T* made, Free free) {
  if (made == nullptr) throw std::bad_alloc();
  return {made, free};
}

void loadBrotliDictionary(Span stream) {
  static std::vector<uint8_t> words;
  words.resize(duckdb_brotli::BrotliGetDictionary()->data_size);
  if (readBrotliDictionary == nullptr || !readBrotliDictionary(words)) {
    throwUnsupported("unsupported-codec",
                     "the page uses Brotli's dictionary, a file of Underlay's own that could not be loaded", stream);
  }
  duckdb_brotli::BrotliSetDictionaryData(words.data());
}

}  // namespace

bool (*readBrotliDictionary)(std::span<uint8_t> into) = nullptr;

std::optional<size_t> expandZstd(Cursor stored, Output output) {
  // Setting up a context costs more than a small page does.
  thread_local const auto context = owned(ZSTD_createDCtx(), ZSTD_freeDCtx);
  const size_t result =
      ZSTD_decompressDCtx(context.get(), output.begin, output.size(), stored.rest().data(), stored.remaining());
  if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall) return std::nullopt;
  if (ZSTD_isError(result) != 0) throwBadStream(lowercase(ZSTD_getErrorName(result)), stored.restSpan());
  return result;
}

std::optional<size_t> expandGzip(Cursor stored, Output output) {
  // Takes zlib's header as well as gzip's, as Arrow and Hadoop do.
  constexpr int kEitherHeader = 32;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + kEitherHeader) != Z_OK) throw std::bad_alloc();
  const auto cleanup = owned(&stream, inflateEnd);
  stream.next_in = stored.rest().data();
  stream.avail_in = static_cast<uInt>(stored.remaining());
  stream.next_out = output.begin;
  stream.avail_out = static_cast<uInt>(output.size());
  while (stream.avail_in > 0) {
    const int status = inflate(&stream, Z_FINISH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_BUF_ERROR && stream.avail_in > 0) return std::nullopt;
    if (status == Z_NEED_DICT) throwBadStream("it needs a preset dictionary", stored.restSpan());
    if (status != Z_STREAM_END) throwBadStream(stream.msg != nullptr ? stream.msg : kEndsEarly, stored.restSpan());
    inflateReset(&stream);
  }
  return output.size() - stream.avail_out;
}

std::optional<size_t> expandBrotli(Cursor stored, Output output) {
  namespace brotli = duckdb_brotli;
  const auto state =
      owned(brotli::BrotliDecoderCreateInstance(nullptr, nullptr, nullptr), brotli::BrotliDecoderDestroyInstance);
  const Span whole = stored.restSpan();
  const uint8_t* in = stored.rest().data();
  size_t inLeft = stored.remaining();
  uint8_t* out = output.begin;
  size_t outLeft = output.size();
  switch (brotli::BrotliDecoderDecompressStream(state.get(), &inLeft, &in, &outLeft, &out, nullptr)) {
    case brotli::BROTLI_DECODER_RESULT_SUCCESS: return output.size() - outLeft;
    case brotli::BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT: throwBadStream(kEndsEarly, whole);
    case brotli::BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT: return std::nullopt;
    default:
      if (brotli::BrotliDecoderGetErrorCode(state.get()) == brotli::BROTLI_DECODER_ERROR_DICTIONARY_NOT_SET) {
        loadBrotliDictionary(whole);
        return expandBrotli(stored, output);
      }
      throwBadStream(format("the stream is malformed ({})",
                            brotli::BrotliDecoderErrorString(brotli::BrotliDecoderGetErrorCode(state.get()))),
                     whole);
  }
}

}  // namespace underlay
