#pragma once

// All of fmt, for the few files that compile it. The linker merges their copies, so each must be configured alike.
#define FMT_OPTIMIZE_SIZE 2
#define FMT_HEADER_ONLY
// Left alone, fmt picks its table of powers of ten by the optimisation level, and one file would index the other's.
#define FMT_USE_FULL_CACHE_DRAGONBOX 1
#include <fmt/format.h>
