#include "trial/decode_time.hpp"

#include "trial/host.hpp"

namespace underlay::trial {
namespace {

/// Browsers round their clocks, so a step is repeated until a millisecond has passed. The first run only warms up.
template <class Step>
double timeOf(const Step& step) {
  constexpr int kMaxRuns = 200;
  step();
  const double start = host.milliseconds();
  for (int runs = 1;; ++runs) {
    step();
    const double elapsed = host.milliseconds() - start;
    if (elapsed >= 1 || runs == kMaxRuns) return elapsed / runs;
  }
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
