#pragma once

#include "prune/verdict.hpp"

// A writer that truncates a long maximum must round it up. Some have not (segmentio/parquet-go 495,
// hyparam/hyparquet-writer 31), and then values that begin with the maximum lie above it.
namespace underlay {

/// Whether a maximum of this length may be such a prefix, for all that is known of the file's writer.
bool mayTruncateWithoutRounding(const File& file, size_t length);
/// Turns a verdict round if a value that begins with its maximum could match.
Verdict allowingTruncatedMaximum(Verdict verdict, const Predicate& predicate);

}  // namespace underlay
