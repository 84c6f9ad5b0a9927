#pragma once

#include <cstdint>

namespace underlay::advise {

/// The size that writers give a Bloom filter of this many distinct values, for one false positive in a hundred.
uint64_t bloomFilterBytes(uint64_t distinct);

}  // namespace underlay::advise
