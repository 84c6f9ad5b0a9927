#include "trial/decode_time.hpp"

#include "trial/host.hpp"

namespace underlay::trial {
namespace {

/// Browsers round their clocks, so a step is repeated until half a millisecond has passed. A busy machine only ever
/// adds time, so the quickest of a few such rounds counts.
template <class Step>
double timeOf(const Step& step) {
  constexpr int kRounds = 3;
  constexpr int kMaxRuns = 200;
  double least = 0;
  for (int round = 0; round < kRounds; ++round) {
    const double start = host.milliseconds();
    double elapsed = 0;
    int runs = 0;
    for (; elapsed < 0.5 && runs < kMaxRuns; ++runs) {
      step();
      elapsed = host.milliseconds() - start;
    }
    if (round == 0 || elapsed / runs < least) least = elapsed / runs;
  }
  return least;
}

}  // namespace

double timeToDecompress(Compression compression, Bytes stored, size_t size) {
  if (compression == Compression::None) return 0;
  Buffer out;
  NullObserver observer;
  return timeOf([&] { decompress(codecOf(compression), Cursor(stored), size, out, observer); });
}

double timeToDecode(const ValueSection& section, Bytes encoded, Batch& out) {
  NullObserver observer;
  return timeOf([&] {
    Cursor cursor(encoded);
    decodeValues(section, cursor, out, observer);
  });
}

}  // namespace underlay::trial
